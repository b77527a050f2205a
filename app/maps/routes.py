"""The way on foot from the hub to a fight spot, as points to draw."""

import heapq
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

import cachetools.func
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile
from app.maps.geometry import XY, heart_of, parts_of, points_of
from app.maps.ground import course_of, hub_ground, place_of, spot_of

STEP = 12  # metres
MOST_STEPS = 60
MOST_PARTS = 24
# A street is closed for a reason, so a way leads through one only if there is no other.
CLOSED_COST = 1000
# A point, and the street that it lies in. The hub and junctions lie in none.
Node = tuple[XY, str]


@dataclass(frozen=True, slots=True)
class Route:
    points: tuple[XY, ...]
    # In walking order, without the one that it leads to.
    streets: tuple[str, ...]

    @property
    def metres(self) -> float:
        return sum(math.dist(*leg) for leg in pairwise(self.points))


def route_to(town: BoardFile, street: str, closed: frozenset[str] = frozenset()) -> Route:
    """`town` must be drawn. Where no streets lead there, it is the straight line."""
    hub, spots, before = _ways(town, closed)
    nodes = [spots[street]]
    while nodes[-1] != hub:
        nodes.append(before.get(nodes[-1], hub))
    nodes.reverse()
    runs = ((passed, len(list(run))) for passed, run in groupby(nodes, key=lambda node: node[1]))
    passed = dict.fromkeys(each for each, length in runs if each not in ("", street) and length > 1)
    return Route(tuple(point for point, _ in nodes), tuple(passed))


@cachetools.func.lru_cache(32)
def _ways(town: BoardFile, closed: frozenset[str]) -> tuple[Node, dict[str, Node], dict[Node, Node]]:
    """The hub, each street's fight spot, and for each place the one before it on the shortest way."""
    onward: dict[Node, set[Node]] = defaultdict(set)
    points: dict[str, list[XY]] = {}

    def link(one: Node, other: Node) -> None:
        onward[one].add(other)
        onward[other].add(one)

    def enter(street: str, node: Node) -> None:
        link(node, (min(points[street], key=lambda point: math.dist(point, node[0])), street))

    spots = {}
    for street in town.streets:
        own = points.setdefault(street.id, [])
        for part in parts_of(street.lines, street.area)[:MOST_PARTS]:
            steps = _steps(part)
            added = list(dict.fromkeys(point for step in steps for point in step))
            if own:
                gap = shapely.shortest_line(shapely.MultiPoint(own), shapely.MultiPoint(added))
                steps.append((points_of(gap)[0], points_of(gap)[1]))
            for one, other in steps:
                link((one, street.id), (other, street.id))
            own += added
        spots[street.id] = (_xy(spot_of(street)), street.id)
        enter(street.id, spots[street.id])
    courses = {street.id: course_of(street) for street in town.streets}
    for junction in town.junctions:
        for name in junction.streets:
            enter(name, (_xy(place_of(junction, courses)), ""))
    hub = (_xy(heart_of(hub_ground(town.hub.area))), "")
    for name in town.hub.streets:
        enter(name, hub)
    return hub, spots, _shortest(onward, hub, closed)


def _steps(part: BaseGeometry) -> list[tuple[XY, XY]]:
    """Along a line; or round a square, and across it through its heart."""
    line = part.exterior if isinstance(part, Polygon) else part
    if not isinstance(line, LineString):
        return [(_xy(part.centroid), _xy(part.centroid))]
    points = points_of(line.segmentize(max(STEP, line.length / MOST_STEPS)))
    across = [(_xy(heart_of(part)), point) for point in points] if isinstance(part, Polygon) else []
    return [*pairwise(points), *across]


def _shortest(onward: dict[Node, set[Node]], start: Node, closed: frozenset[str]) -> dict[Node, Node]:
    walked, before, queue = {start: 0.0}, {}, [(0.0, start)]
    while queue:
        metres, node = heapq.heappop(queue)
        for other in onward[node] if metres <= walked[node] else ():
            further = metres + math.dist(node[0], other[0]) * (CLOSED_COST if other[1] in closed else 1)
            if further < walked.get(other, math.inf):
                walked[other], before[other] = further, node
                heapq.heappush(queue, (further, other))
    return before


def _xy(point: Point) -> XY:
    return point.x, point.y
