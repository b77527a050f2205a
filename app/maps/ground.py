"""Where a drawn board's streets, hub, junctions and fight spots lie, in metres."""

from collections.abc import Sequence
from itertools import pairwise

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import Junction, Street
from app.maps.geometry import XY, heart_of, middle_of, parts_of

PLAIN_HUB_RADIUS = 25


def course_of(street: Street) -> BaseGeometry:
    return shapely.union_all(parts_of(street.lines, street.area))


def hub_ground(ring: Sequence[XY] | None) -> Polygon:
    area = parts_of([], ring)[0] if ring else Point(0, 0)
    return area if isinstance(area, Polygon) else area.buffer(PLAIN_HUB_RADIUS, quad_segs=4)


def spot_of(street: Street) -> Point:
    """B6."""
    if street.spot:
        return Point(street.spot)
    parts = parts_of(street.lines, street.area)
    lines = [part for part in parts if isinstance(part, LineString)]
    return middle_of(lines) if len(lines) == len(parts) else heart_of(parts[0])


def place_of(junction: Junction, courses: dict[str, BaseGeometry]) -> Point:
    if junction.at:
        return Point(junction.at)
    gaps = [shapely.shortest_line(courses[one], courses[other]).coords[0] for one, other in pairwise(junction.streets)]
    return shapely.MultiPoint(gaps).centroid


def to_xy(point: Point) -> XY:
    return round(point.x, 1), round(point.y, 1)
