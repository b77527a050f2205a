"""A small map of one way, from the hub to a fight spot. It is laid out in a phone's pixels, so names stay legible."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cachetools.func
import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile
from app.maps.drawing import draw
from app.maps.drawing.lettering import short_names, text_width, wrappings
from app.maps.drawing.paths import path_data
from app.maps.drawing.schematic import schematic_at, with_geometry
from app.maps.geometry import XY, lines_of, polygons_of, surface
from app.maps.ground import course_of, hub_ground
from app.maps.routes import route_to

WIDTH, LOWEST, HIGHEST, MARGIN = 340, 220, 330, 52
MOST_PIXELS_A_METRE = 1.7
NAME_SIZE, GOAL_SIZE = 13, 15
# A phone's own typeface is wider than the big map's, which is too heavy to fetch.
WIDENING = 1.12
PIN_RADIUS, PIN_HEIGHT = 13, 22
MOST_STREETS_ARRANGED_HERE = 100


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    x: int
    y: int
    width: int
    angle: int = 0
    kind: str = "street"


@dataclass(frozen=True, slots=True)
class WayMap:
    height: int
    # Path data by layer, from the bottom up.
    layers: dict[str, str]
    names: tuple[Name, ...]
    start: tuple[int, int]
    spot: tuple[int, int]
    through: tuple[str, ...]
    # None where the board's lengths mean nothing.
    metres: int | None


class _Atlas:
    """A town's shapes, indexed, so that a way's map costs what it shows and not what the town holds."""

    def __init__(self, town: BoardFile) -> None:
        self.town, self.names = town, short_names(town.street_names)
        self._courses = shapely.STRtree([course_of(street) for street in town.streets])
        self._scenery = {name: shapely.STRtree(shapes) for name, shapes in _scenery(town).items()}

    def courses_in(self, area: BaseGeometry) -> dict[str, BaseGeometry]:
        found = sorted(self._courses.query(area))
        return {self.town.streets[index].id: self._courses.geometries[index] for index in found}

    def scenery_in(self, area: BaseGeometry) -> dict[str, list[BaseGeometry]]:
        return {name: list(tree.geometries[sorted(tree.query(area))]) for name, tree in self._scenery.items()}


@cachetools.func.lru_cache(32)
def _atlas(board: BoardFile) -> _Atlas:
    if board.is_drawn or len(board.streets) <= MOST_STREETS_ARRANGED_HERE:
        return _Atlas(with_geometry(board))
    return _Atlas(schematic_at(board, {street: (x, y) for street, x, y in draw(board).places}))


@cachetools.func.lru_cache(512)
def way_map(board: BoardFile, street: str, closed: frozenset[str] = frozenset()) -> WayMap:
    atlas = _atlas(board)
    town, names = atlas.town, atlas.names
    route = route_to(town, street, closed)
    left, top, right, bottom = shapely.MultiPoint(route.points).bounds
    scale = min(
        (WIDTH - 2 * MARGIN) / max(right - left, 1), (HIGHEST - 2 * MARGIN) / max(bottom - top, 1), MOST_PIXELS_A_METRE
    )
    height = max(LOWEST, round((bottom - top) * scale) + 2 * MARGIN)
    centre, window = ((left + right) / 2, (top + bottom) / 2), shapely.box(-12, -12, WIDTH + 12, height + 12)

    def shown(geometry: BaseGeometry) -> BaseGeometry:
        moved = shapely.transform(geometry, lambda points: (points - centre) * scale + (WIDTH / 2, height / 2))
        return moved.intersection(window).simplify(1)

    seen = shapely.transform(window, lambda points: (points - (WIDTH / 2, height / 2)) / scale + centre)
    courses = {each: shown(course) for each, course in atlas.courses_in(seen).items()}
    # A fight spot may have been put far from its street.
    courses.setdefault(street, LineString())
    hub, way = shown(hub_ground(town.hub.area)), shown(LineString(route.points))
    start, spot = shown(Point(route.points[0])), shown(Point(route.points[-1]))
    layers = {name: path_data(map(shown, shapes)) for name, shapes in atlas.scenery_in(seen).items()}
    layers |= {
        "streets": path_data(line for course in courses.values() for line in lines_of(course)),
        "squares": path_data(area for course in courses.values() for area in polygons_of(course)),
        "closed": path_data(courses[each] for each in sorted(closed) if each in courses),
        "goal": path_data(lines_of(courses[street])),
        "goal-square": path_data(polygons_of(courses[street])),
        "hub": path_data([hub]),
        "route": path_data([way]),
    }
    sheet = _Sheet(height, [Point(spot.centroid.x, spot.centroid.y - PIN_HEIGHT).buffer(PIN_RADIUS), spot.buffer(7)])
    sheet.write(_beside(names[street], GOAL_SIZE, _xy(spot), "goal"), always=True)
    sheet.write(_beside(town.hub.name, NAME_SIZE, _xy(start), "hub"), always=True)
    others = (each for each, course in courses.items() if each != street and not course.is_empty)
    for each in sorted(others, key=lambda each: (each not in route.streets, courses[each].distance(way))):
        is_passed = each in route.streets
        near = _xy(shapely.shortest_line(courses[each], way.centroid).interpolate(0))
        beside = _beside(names[each], NAME_SIZE, near, "street") if is_passed else ()
        sheet.write(iter([*_along(names[each], courses[each], is_passed=is_passed), *beside]))
    metres = max(10, int(round(route.metres, -1))) if board.is_to_scale else None
    return WayMap(height, layers, tuple(sheet.names), _whole(start), _whole(spot), route.streets, metres)


def _scenery(town: BoardFile) -> dict[str, list[BaseGeometry]]:
    backdrop = town.backdrop
    if backdrop is None:
        return {}
    areas = {"blocks": backdrop.blocks, "parks": backdrop.parks, "water": backdrop.water}
    layers = {name: [surface(shape) for shape in shapes] for name, shapes in areas.items()}
    lanes: list[BaseGeometry] = [LineString(lane) for lane in backdrop.lanes if len(set(lane)) > 1]
    return layers | {"lanes": lanes, "landmarks": [surface(shape) for shape in backdrop.landmarks]}


class _Sheet:
    """Takes names for as long as they cover nothing that was written before."""

    def __init__(self, height: int, taken: list[BaseGeometry]) -> None:
        self.frame, self.taken = shapely.box(2, 2, WIDTH - 2, height - 2), taken
        self.names: list[Name] = []

    def write(self, choices: Iterator[list[Name]], *, always: bool = False) -> None:
        listed = list(choices)
        fitting = (rows for rows in listed if all(map(self._fits, map(_footprint, rows))))
        rows = next(fitting, listed[-1] if always else [])
        self.names += rows
        self.taken += map(_footprint, rows)

    def _fits(self, footprint: BaseGeometry) -> bool:
        return self.frame.contains(footprint) and not shapely.intersects(footprint, self.taken).any()


def _footprint(name: Name) -> BaseGeometry:
    right, down = (turn(math.radians(name.angle)) * (name.width / 2 + 3) for turn in (math.cos, math.sin))
    return LineString([(name.x - right, name.y - down), (name.x + right, name.y + down)]).buffer(8, cap_style="flat")


def _width(text: str, size: int) -> int:
    return min(WIDTH - 20, round(text_width(text, size) * WIDENING))


def _beside(text: str, size: int, point: XY, kind: str) -> Iterator[list[Name]]:
    """Level: below, above and to either side of the point, and then on two rows."""
    for rows in wrappings(text):
        half, tall = max(_width(row, size) for row in rows) / 2, (len(rows) - 1) * (size + 2)
        for right, down in ((0, 19), (half + 20, -tall / 2), (-half - 20, -tall / 2), (0, -19 - tall), (0, -48 - tall)):
            x = min(max(point[0] + right, half + 6), WIDTH - half - 6)
            yield [
                Name(row, round(x), round(point[1] + down + index * (size + 2)), _width(row, size), 0, kind)
                for index, row in enumerate(rows)
            ]


def _along(text: str, course: BaseGeometry, *, is_passed: bool) -> Iterator[list[Name]]:
    """The name of a street on the way may be longer than the street."""
    width = _width(text, NAME_SIZE)
    for area in polygons_of(course):
        for rows in wrappings(text):
            left, top = _whole(area.centroid)
            yield [
                Name(row, left, top + 15 * index - 7 * (len(rows) - 1), _width(row, NAME_SIZE))
                for index, row in enumerate(rows)
            ]
    for line in sorted(lines_of(course), key=lambda line: -line.length)[:3]:
        span = min(width, line.length)
        for share in (0.5, 0.3, 0.7, 0.1, 0.9, 0, 1) if span > width * (0.4 if is_passed else 0.75) else ():
            start, middle, end = (_xy(line.interpolate((line.length - span) * share + span * at)) for at in (0, 0.5, 1))
            start, end = sorted((start, end))
            chord = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            if math.dist(chord, middle) < 9:
                angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
                x, y = ((one + other) / 2 for one, other in zip(chord, middle, strict=True))
                yield [Name(text, round(x), round(y), width, round(angle))]


def _xy(geometry: BaseGeometry) -> XY:
    return geometry.centroid.x, geometry.centroid.y


def _whole(geometry: BaseGeometry) -> tuple[int, int]:
    return round(geometry.centroid.x), round(geometry.centroid.y)
