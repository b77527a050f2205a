"""Junctions: made by hand, or found where a new street touches the others."""

import math
from collections.abc import Iterable, Iterator

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import Junction, Street
from app.maps.editing.layout import Layout
from app.maps.geometry import XY, nearest_on
from app.maps.ground import course_of, hub_ground, to_xy
from app.refusals import InvalidError

# Junctions closer than this, in metres, would be drawn as one.
SAME_JUNCTION = 12


def join(layout: Layout, street: str, other: str, near: XY) -> Layout:
    """A junction where the two come closest; of several such places, the one nearest to `near`."""
    if street == other:
        raise InvalidError("same_street_twice")
    one, two = course_of(layout.street(street)), course_of(layout.street(other))
    closest = one.intersection(two.buffer(one.distance(two) * 1.02 + 1))
    here = nearest_on(closest, Point(near))
    return _with_junction(layout, {street, other}, to_xy(shapely.MultiPoint([here, nearest_on(two, here)]).centroid))


def unjoin(layout: Layout, at: XY, streets: Iterable[str]) -> Layout:
    """Removes the junction at that place which has these streets, if it is still there."""
    wanted = set(streets)
    kept = (junction for junction in layout.junctions if junction.at != at or not wanted <= set(junction.streets))
    return layout.changed(junctions=tuple(kept))


def rewired(layout: Layout, old: str, new: str | None) -> Layout:
    """Every junction and the hub have `new` in place of `old`, or merely lose `old`."""

    def replaced(streets: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (new if street == old else street for street in streets))))

    junctions = (junction.model_copy(update={"streets": replaced(junction.streets)}) for junction in layout.junctions)
    layout = layout.changed(junctions=tuple(junction for junction in junctions if len(junction.streets) > 1))
    return layout.with_hub(streets=replaced(layout.hub.streets))


def connect(layout: Layout, street: Street, reach: float, *, at_crossings: bool) -> Layout:
    """Joins a street to the hub and the streets that an end comes within `reach` of, and perhaps those it crosses."""
    course, hub = course_of(street), hub_ground(layout.hub.area)
    if layout.has_hub and course.dwithin(hub, reach):
        layout = layout.with_hub(streets=(*layout.hub.streets, street.id))
    for other in layout.in_play.values():
        if other.id != street.id and course.dwithin(course_of(other), reach):
            for place in _meetings(street, other, reach, at_crossings):
                if not (layout.has_hub and hub.contains(place)):
                    layout = _with_junction(layout, {street.id, other.id}, to_xy(place), max(reach, SAME_JUNCTION))
    return layout


def _meetings(one: Street, other: Street, reach: float, at_crossings: bool) -> Iterator[Point]:
    courses = course_of(one), course_of(other)
    places = list(_crossings(*courses)) if at_crossings else []
    for street, opposite in ((one, courses[1]), (other, courses[0])):
        ends = (Point(end) for line in street.lines for end in (line[0], line[-1]))
        places += [nearest_on(opposite, end) for end in ends if opposite.dwithin(end, reach)]
    if not places and (one.area or other.area):
        places.append(nearest_on(*courses))
    for index, place in enumerate(places):
        if not any(place.dwithin(earlier, 2 * reach) for earlier in places[:index]):
            yield place


def _crossings(one: BaseGeometry, other: BaseGeometry) -> Iterator[Point]:
    common = one.intersection(other)
    return (piece.representative_point() for piece in shapely.get_parts(common) if not piece.is_empty)


def _with_junction(layout: Layout, streets: set[str], at: XY, same: float = SAME_JUNCTION) -> Layout:
    """A junction that is already there takes the newcomer in."""
    junctions = list(layout.junctions)
    for index, junction in enumerate(junctions):
        if streets.intersection(junction.streets) and math.dist(junction.at or at, at) <= same:
            junctions[index] = Junction(streets=tuple(sorted({*streets, *junction.streets})), at=junction.at)
            break
    else:
        junctions.append(Junction(streets=tuple(sorted(streets)), at=at))
    return layout.changed(junctions=tuple(junctions))
