"""Geometry as short SVG path data."""

from collections.abc import Iterable
from itertools import pairwise

from shapely import LineString
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import lines_of, points_of, polygons_of


def path_data(geometries: Iterable[BaseGeometry], digits: int = 0) -> str:
    """Relative steps between rounded points, which compress well."""
    pieces = []
    for geometry in geometries:
        for polygon in polygons_of(geometry):
            pieces += [_run(ring, digits, closed=True) for ring in (polygon.exterior, *polygon.interiors)]
        pieces += [_run(line, digits, closed=False) for line in lines_of(geometry)]
    return "".join(pieces)


def _run(line: LineString, digits: int, *, closed: bool) -> str:
    unit = 10**digits
    points = [(round(x * unit), round(y * unit)) for x, y in points_of(line)[: -1 if closed else None]]
    steps = [(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(points) if (x, y) != (last_x, last_y)]
    if len(steps) < 1 + closed:
        return ""
    start, *rest = (f"{x / unit:g} {y / unit:g}" for x, y in (points[0], *steps))
    return f"M{start}l{' '.join(rest)}{'z' if closed else ''}".replace(" -", "-")
