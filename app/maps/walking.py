"""How far each fight spot is from the hub, on foot along the streets. Teleports carry nobody's legs."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations, pairwise

from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile
from app.maps.geometry import heart_of, nearest_on, parts_of
from app.maps.ground import course_of, hub_ground, place_of, spot_of

MOST_PARTS = 24
MOST_PAIRED_STOPS = 60
TOUCHING = 3  # metres

# A place that a walk may pass, and where it lies.
Stop = tuple[Hashable, Point]
Leg = tuple[Hashable, Hashable, float]


def walks_from_hub(town: BoardFile) -> dict[str, float]:
    """Metres from the hub's centre to each fight spot. Where no streets lead there, the straight line counts."""
    hub = hub_ground(town.hub.area)
    centre = heart_of(hub)
    courses = {street.id: course_of(street) for street in town.streets}
    spots = {street.id: spot_of(street) for street in town.streets}
    stops: dict[str, list[Stop]] = {street: [(("spot", street), spot)] for street, spot in spots.items()}
    legs: list[Leg] = []
    for street in town.hub.streets:
        for index, mouth in enumerate(_mouths(courses[street], hub, centre)):
            stops[street].append((("mouth", street, index), mouth))
            legs.append(("hub", ("mouth", street, index), centre.distance(mouth)))
    for index, junction in enumerate(town.junctions):
        place = place_of(junction, courses)
        for street in junction.streets:
            stops[street].append((index, place))
    for each in town.streets:
        legs += _along_street(each.id, parts_of(each.lines, each.area)[:MOST_PARTS], stops[each.id])
    walked = _shortest(legs)
    return {street: walked.get(("spot", street), centre.distance(spot)) for street, spot in spots.items()}


def _mouths(course: BaseGeometry, hub: BaseGeometry, centre: Point) -> list[Point]:
    """A street that runs through the hub enters it from both sides."""
    beside = course.intersection(hub.buffer(course.distance(hub) + TOUCHING))
    return [nearest_on(piece, centre) for piece in getattr(beside, "geoms", [beside]) if not piece.is_empty]


def _along_street(street: str, parts: list[BaseGeometry], stops: list[Stop]) -> Iterator[Leg]:
    on_part: list[list[Stop]] = [[] for _ in parts]
    for key, point in stops:
        index = min(range(len(parts)), key=lambda index: parts[index].distance(point))
        on_part[index].append(((street, key), nearest_on(parts[index], point)))
        yield key, (street, key), parts[index].distance(point)
    # Parts are joined where they touch, and each to the nearest earlier one across any gap.
    for index, part in enumerate(parts[1:], 1):
        gaps = [part.distance(earlier) for earlier in parts[:index]]
        for other in (other for other, gap in enumerate(gaps) if gap <= max(min(gaps), TOUCHING)):
            on_part[index].append(((street, index, other), nearest_on(part, parts[other])))
            on_part[other].append(((street, other, index), nearest_on(parts[other], part)))
            yield (street, index, other), (street, other, index), gaps[other]
    for part, own in zip(parts, on_part, strict=True):
        yield from _along_line(part, own) if isinstance(part, LineString) else _across(own)


def _along_line(line: LineString, stops: list[Stop]) -> Iterator[Leg]:
    placed = sorted(((line.project(point), key) for key, point in stops), key=lambda stop: stop[0])
    if line.is_closed and placed:
        placed.append((placed[0][0] + line.length, placed[0][1]))
    for (start, one), (end, other) in pairwise(placed):
        yield one, other, end - start


def _across(stops: list[Stop]) -> Iterator[Leg]:
    pairs = combinations(stops, 2) if len(stops) <= MOST_PAIRED_STOPS else ((stops[0], stop) for stop in stops)
    for (one, here), (other, there) in pairs:
        yield one, other, here.distance(there)


def _shortest(legs: list[Leg]) -> dict[Hashable, float]:
    onward: dict[Hashable, list[tuple[Hashable, float]]] = defaultdict(list)
    for one, other, length in legs:
        onward[one].append((other, length))
        onward[other].append((one, length))
    walked: dict[Hashable, float] = {"hub": 0}
    queue: list[tuple[float, int, Hashable]] = [(0, 0, "hub")]
    pushed = 0
    while queue:
        metres, _, stop = heapq.heappop(queue)
        for other, length in onward[stop]:
            if metres + length < walked.get(other, math.inf):
                walked[other] = metres + length
                pushed += 1
                heapq.heappush(queue, (metres + length, pushed, other))
    return walked
