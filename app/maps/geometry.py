"""Shapely's results, which may be of any type, as the plain kinds that boards are made of."""

from collections.abc import Iterable, Iterator, Sequence

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

XY = tuple[float, float]


def _leaves(geometry: BaseGeometry) -> Iterator[BaseGeometry]:
    if isinstance(geometry, BaseMultipartGeometry):
        for part in geometry.geoms:
            yield from _leaves(part)
    elif not geometry.is_empty:
        yield geometry


def polygons_of(geometry: BaseGeometry) -> list[Polygon]:
    return [part for part in _leaves(geometry) if isinstance(part, Polygon)]


def lines_of(geometry: BaseGeometry) -> list[LineString]:
    return [part for part in _leaves(geometry) if isinstance(part, LineString) and part.length > 0]


def joined(lines: Iterable[LineString]) -> list[LineString]:
    """The lines, end to end where they continue each other, longest first."""
    return sorted(lines_of(shapely.line_merge(shapely.MultiLineString(list(lines)))), key=lambda line: -line.length)


def surface(rings: Sequence[Sequence[XY]]) -> BaseGeometry:
    """An outline with its holes, mended if it crosses itself. Empty if it encloses nothing."""
    polygon = Polygon(rings[0], rings[1:])
    return polygon if polygon.is_valid else shapely.union_all(polygons_of(shapely.make_valid(polygon)))


def heart_of(area: BaseGeometry) -> Point:
    """The centre of an area, or some point inside it where the centre is not."""
    return area.centroid if area.contains(area.centroid) else area.representative_point()


def middle_of(lines: Sequence[LineString]) -> Point:
    """Half way along a street; for one with branches, the point on it that is nearest to its centre."""
    if len(lines) == 1:
        return lines[0].interpolate(0.5, normalized=True)
    whole = shapely.MultiLineString(list(lines))
    return Point(shapely.shortest_line(whole, whole.centroid).coords[0])


def points_of(line: LineString) -> list[XY]:
    return [(point[0], point[1]) for point in line.coords]


def parts_of(lines: Iterable[Sequence[XY]], ring: Sequence[XY] | None) -> list[BaseGeometry]:
    """A street's ground: its area, then its lines from the longest. A mere point if it has no extent."""
    runs = list(lines)
    parts: list[BaseGeometry] = [*(polygons_of(surface([ring])) if ring else [])]
    parts += joined(LineString(run) for run in runs if len(set(run)) > 1)
    return parts or [Point((ring or runs[0])[0])]


def nearest_on(geometry: BaseGeometry, other: BaseGeometry) -> Point:
    return Point(shapely.shortest_line(geometry, other).coords[0])
