"""A layout as the editor draws it: true to its geometry, and quick enough to redraw after every edit."""

import math
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import Backdrop, Street
from app.maps.drawing.lettering import short_names, text_width
from app.maps.drawing.paths import path_data
from app.maps.editing.layout import Layout
from app.maps.geometry import XY, heart_of, parts_of, points_of
from app.maps.ground import hub_ground, spot_of, to_xy


@dataclass(frozen=True)
class Caption:
    """`room` is in metres and `ems` is the text's width, from which a browser knows if it fits at its zoom."""

    text: str
    at: XY
    angle: int
    room: int
    ems: float
    is_along_line: bool = False


@dataclass(frozen=True)
class Piece:
    street: Street
    is_excluded: bool
    lines: str
    area: str
    spot: XY
    star: XY | None
    caption: Caption


def pieces_of(layout: Layout) -> list[Piece]:
    """The excluded first, so that they lie beneath."""
    names = short_names({street.id: street.name for street in layout.streets}) if layout.streets else {}
    pieces = []
    for street in sorted(layout.streets, key=lambda street: (street.id in layout.in_play, street.area is None)):
        parts = parts_of(street.lines, street.area)
        lines = [part for part in parts if isinstance(part, LineString)]
        main = parts[0] if isinstance(parts[0], Polygon | LineString) else parts[0].buffer(4, quad_segs=2)
        edge = main.exterior if isinstance(main, Polygon) else main
        pieces.append(
            Piece(
                street,
                street.id not in layout.in_play,
                lines=path_data(lines, digits=1),
                area=path_data([main] if isinstance(main, Polygon) else [], digits=1),
                spot=to_xy(spot_of(street)),
                star=_star(edge, layout) if street.teleport else None,
                caption=_caption(names[street.id], main),
            )
        )
    return pieces


def _star(line: LineString, layout: Layout) -> XY:
    """Clear of the name in the middle, and of junctions, where it could be taken for another street's."""
    junctions = [junction.at for junction in layout.junctions if junction.at]
    places = (to_xy(line.interpolate(share, normalized=True)) for share in (0.05, 0.15, 0.3, 0.7, 0.85, 0.95))
    return max(places, key=lambda place: min((math.dist(place, at) for at in junctions), default=0))


def hub_of(layout: Layout) -> tuple[str, Caption]:
    ground = hub_ground(layout.hub.area)
    return path_data([ground], digits=1), _caption(layout.hub.name, ground)


def _caption(text: str, part: BaseGeometry) -> Caption:
    """Level across an area, or along a line's longest straight stretch."""
    ems = round(text_width(text, 1), 1)
    if not isinstance(part, LineString):
        left, _, right, _ = part.bounds
        return Caption(text, to_xy(heart_of(part)), 0, round(2.5 * (right - left)), ems)
    start, end = sorted(
        max(pairwise(points_of(LineString(part.simplify(7).coords))), key=lambda stretch: math.dist(*stretch))
    )
    middle = part.interpolate(part.project(shapely.MultiPoint([start, end]).centroid))
    angle = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
    return Caption(text, to_xy(middle), angle, round(math.dist(start, end)), ems, is_along_line=True)


def box_of(layout: Layout, margin: float) -> tuple[int, int, int, int]:
    """Left, top, width and height of everything, with a margin that is a share of the longer side."""
    points = [point for street in layout.streets for run in (*street.lines, street.area or ()) for point in run]
    points += points_of(hub_ground(layout.hub.area).exterior)
    if frame := layout.picture:
        points += [(frame.left, frame.top), (frame.left + frame.width, frame.top + frame.height)]
    left, top, right, bottom = shapely.MultiPoint(points).bounds
    spare = max(right - left, bottom - top, 200) * margin
    return round(left - spare), round(top - spare), round(right - left + 2 * spare), round(bottom - top + 2 * spare)


def outline_of(layout: Layout) -> str:
    """The streets in play as one path, for a thumbnail."""
    runs = (run for street in layout.in_play.values() for run in (*street.lines, street.area) if run)
    return path_data(LineString(run).simplify(3) for run in runs)


def scenery_of(backdrop: Backdrop | None) -> dict[str, str]:
    """Path data by layer, from the bottom up."""
    if backdrop is None:
        return {}
    return {
        layer: path_data(LineString(each) if layer == "lanes" else Polygon(each[0], each[1:]) for each in shapes)
        for layer in ("blocks", "parks", "water", "lanes", "buildings", "landmarks")
        if (shapes := getattr(backdrop, layer))
    }
