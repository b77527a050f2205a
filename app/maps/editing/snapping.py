"""A fingertip on a phone covers several streets. A drawn end goes to the one thing that it is nearest to."""

from collections.abc import Sequence

import shapely
from shapely import Point

from app.maps.board_file import Line, Street
from app.maps.editing.joining import SAME_JUNCTION
from app.maps.editing.layout import Layout
from app.maps.geometry import XY, nearest_on
from app.maps.ground import course_of, hub_ground, to_xy


def snapped(layout: Layout, points: Sequence[XY], reach: float) -> Line:
    grounds = [course_of(street) for street in layout.in_play.values()]
    targets = shapely.GeometryCollection([*grounds, *([hub_ground(layout.hub.area)] if layout.has_hub else [])])
    first, last = (_led_to(targets, end, reach) for end in (points[0], points[-1]))
    # A short street with both ends by one point keeps its length.
    return (
        (first, *points[1:-1], last)
        if len(points) > 2 or Point(first).distance(Point(last)) > SAME_JUNCTION
        else tuple(points)
    )


def with_ends_led_to(layout: Layout, new: Street, reach: float) -> Layout:
    """Earlier streets that stopped just short of the new one, and met nothing there, now run up to it."""
    course = course_of(new)
    courses = {street.id: course_of(street) for street in layout.in_play.values()}
    hub = [hub_ground(layout.hub.area)] if layout.has_hub else []
    for street in list(layout.in_play.values()):
        if len(street.lines) == 1 and not street.area and SAME_JUNCTION < course.distance(courses[street.id]) <= reach:
            met = shapely.GeometryCollection([*hub, *(each for other, each in courses.items() if other != street.id)])
            (line,) = street.lines
            first, last = (
                end if met.dwithin(Point(end), SAME_JUNCTION) else _led_to(course, end, reach)
                for end in (line[0], line[-1])
            )
            layout = layout.with_street(street.id, lines=((first, *line[1:-1], last),))
    return layout


def _led_to(target: shapely.geometry.base.BaseGeometry, end: XY, reach: float) -> XY:
    return to_xy(nearest_on(target, Point(end))) if target.dwithin(Point(end), reach) else end
