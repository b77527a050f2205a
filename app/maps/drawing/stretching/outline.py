"""A board as a cartographer would first trace it: wobbles smoothed, and dead ends as long as their names need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from app.maps.board_file import BoardFile
from app.maps.drawing.plan import HUB_RADIUS
from app.maps.geometry import nearest_on, parts_of, points_of
from app.maps.ground import course_of, place_of, spot_of

Projection = Callable[[NDArray[np.float64]], NDArray[np.float64]]
# Drawing units.
WOBBLE = 4
TOUCH = 14
NUB = 26
ELBOW_ROOM = 50
BADGE_ROOM = 45


@dataclass(frozen=True)
class Course:
    lines: list[LineString]
    area: Polygon | None
    spot: Point

    @cached_property
    def whole(self) -> BaseGeometry:
        parts = [*self.lines, *([self.area] if self.area else [])]
        return shapely.GeometryCollection(parts or [self.spot])


@dataclass(frozen=True)
class Outline:
    """`junctions` are in the board's order. `stops` are the places at which each street meets another, or the hub."""

    hub: Polygon
    courses: dict[str, Course]
    junctions: list[Point]
    stops: dict[str, list[Point]]


def trace(town: BoardFile, project: Projection) -> Outline:
    grounds = {street.id: course_of(street) for street in town.streets}
    junctions = [shapely.transform(place_of(junction, grounds), project) for junction in town.junctions]
    courses = {}
    for street in town.streets:
        parts = [shapely.transform(part, project).simplify(WOBBLE) for part in parts_of(street.lines, street.area)]
        area = max((part for part in parts if isinstance(part, Polygon)), key=lambda part: part.area, default=None)
        lines = [part for part in parts if isinstance(part, LineString)]
        courses[street.id] = Course(lines, area, shapely.transform(spot_of(street), project))
    ground = shapely.transform(parts_of([], town.hub.area)[0] if town.hub.area else Point(0, 0), project)
    hub = ground.simplify(WOBBLE / 2) if isinstance(ground, Polygon) else ground.buffer(HUB_RADIUS - 13)
    assert isinstance(hub, Polygon)
    stops: dict[str, list[Point]] = {street: [] for street in courses}
    for junction, place in zip(town.junctions, junctions, strict=True):
        for street_id in junction.streets:
            stops[street_id].append(nearest_on(courses[street_id].whole, place))
    for street_id in town.hub.streets:
        stops[street_id].append(nearest_on(courses[street_id].whole, hub))
    return Outline(hub, courses, junctions, stops)


def with_fitting_ends(outline: Outline, needs: Mapping[str, float]) -> Outline:
    """A dead end is cut back, though never past its fight spot, or is drawn on into open ground."""
    courses = dict(outline.courses)
    for street, course in outline.courses.items():
        if course.area or not course.lines:
            continue
        others = shapely.GeometryCollection([outline.hub, *(c.whole for key, c in courses.items() if key != street)])
        lines = list(course.lines)
        for index, line in enumerate(lines):
            branches = [other for other in course.lines if other is not line]
            forks = [Point(other.coords[end]) for other in branches for end in (0, -1)]
            stops = [stop for stop in (*outline.stops[street], *forks) if line.dwithin(stop, TOUCH)]
            for _ in range(2 if stops and not line.is_closed else 0):
                line = _fitted(line, stops, course.spot, needs[street], others, bool(branches)).reverse()
            lines[index] = line
        courses[street] = replace(course, lines=lines)
    return replace(outline, courses=courses)


def _fitted(
    line: LineString, stops: list[Point], spot: Point, need: float, others: BaseGeometry, has_branches: bool
) -> LineString:
    """The line, with whatever runs on after its last stop changed."""
    offsets = sorted([0, *(line.project(stop) for stop in stops)])
    last, tail = offsets[-1], line.length - offsets[-1]
    to_spot = line.project(spot) + TOUCH if line.dwithin(spot, TOUCH) else 0
    has_room = has_branches or np.diff(offsets).max() >= min(need, 2 * tail)
    if tail < NUB and has_room:
        return _up_to(line, max(last, to_spot))
    if tail >= need:
        return _up_to(line, max(last + need + BADGE_ROOM, to_spot))
    if has_room or tail < TOUCH:
        return line
    end = np.array(line.coords[-1])
    heading = end - line.interpolate(max(line.length - NUB, 0)).coords[0]
    for share in (1, 0.66, 0.33):
        step = heading / max(float(np.hypot(*heading)), 1) * (need - tail) * share
        if not others.dwithin(Point(end + step), ELBOW_ROOM) and not others.intersects(LineString([end, end + step])):
            return LineString([*points_of(line), end + step])
    return line


def _up_to(line: LineString, length: float) -> LineString:
    cut = substring(line, 0, length)
    return cut if isinstance(cut, LineString) and cut.length > TOUCH else line
