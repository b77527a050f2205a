"""A board in drawing units: every street a tile of its own, between hatched junctions.

The scale is chosen so that bands and letters have the same size in these units on every board.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile, Junction, Street
from app.maps.drawing.joints import JUNCTION_RADIUS as JUNCTION_RADIUS
from app.maps.drawing.joints import joints, mouth
from app.maps.geometry import heart_of, joined, middle_of, polygons_of, surface
from app.rules.board import Board

HALF_BAND = 15
HUB_RADIUS = 62
GAP = 6
MARGIN = 42
FEWEST_STREETS = 14
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Tile:
    street: Street
    lines: list[LineString]
    area: BaseGeometry
    shape: BaseGeometry
    spot: Point


@dataclass(frozen=True)
class Warp:
    """How a stretched plan came from the board. Lines bend with it if they have a point at each `pace` metres."""

    project: Callable[[NDArray[np.float64]], NDArray[np.float64]]
    pace: float
    # Degrees clockwise from the top.
    north: float


@dataclass(frozen=True)
class Plan:
    town: BoardFile
    scale: float
    frame: Box
    hub: BaseGeometry
    junctions: BaseGeometry
    tiles: list[Tile]
    warp: Warp | None = None
    # Ground that names and marks must leave free.
    reserved: tuple[BaseGeometry, ...] = ()


def make_plan(town: BoardFile, room: float) -> Plan:
    """Every street must have lines or an area. `room` is the side of the square that an average one has to itself."""
    return plan_at(town, scale_for(town, room))


def scale_for(town: BoardFile, room: float) -> float:
    return room / _metres_per_street(town)


def plan_at(town: BoardFile, scale: float, frame: Box | None = None, warp: Warp | None = None) -> Plan:
    """The frame grows to hold every street."""
    hub = _hub(town, scale)
    courses = {street.id: _course(street, scale) for street in town.streets}
    axes = {street: shapely.union_all([*lines, area]) for street, (lines, area) in courses.items()}
    bands = {street: _band(*courses[street], axes[street]) for street in courses}
    seen = _uncovered(town, bands, hub)
    meetings = [(_centre(each, axes, scale), each.streets) for each in town.junctions if len(set(each.streets)) > 1]

    def cut_by(taken: BaseGeometry) -> dict[str, BaseGeometry]:
        return {street: _cut(ground, taken.intersection(ground.envelope)) for street, ground in seen.items()}

    shapes = cut_by(shapely.union_all([centre.buffer(JUNCTION_RADIUS, quad_segs=6) for centre, _ in meetings]))
    junctions = shapely.union_all([mouth(hub, shapes[street]) for street in town.hub.streets])
    # Twice, since one junction's arm may swallow the scrap of street that another touched.
    for _ in range(2):
        junctions = shapely.union_all([junctions, *joints(meetings, shapes, junctions)]).difference(hub)
        shapes = cut_by(junctions)
    tiles = []
    for street in town.streets:
        (lines, area), shape = courses[street.id], shapes[street.id]
        tiles.append(Tile(street, lines, area, shape, _spot(street, lines, area, shape, scale)))
    drawn = shapely.box(*shapely.total_bounds([hub, *bands.values()])).buffer(GAP if frame else MARGIN)
    left, top, right, bottom = shapely.total_bounds([drawn, shapely.box(*frame) if frame else drawn]).tolist()
    return Plan(town, scale, (left, top, right, bottom), hub, junctions, tiles, warp)


def scaled(geometry: BaseGeometry, scale: float) -> BaseGeometry:
    return shapely.transform(geometry, lambda points: points * scale)


def _metres_per_street(town: BoardFile) -> float:
    points = [point for street in town.streets for run in (*street.lines, street.area or ()) for point in run]
    left, top, right, bottom = shapely.MultiPoint([*points, *(town.hub.area or [(0, 0)])]).bounds
    longer = max(right - left, bottom - top, 1)
    shorter = max(min(right - left, bottom - top), longer / 2)
    return math.sqrt(longer * shorter / max(len(town.streets), FEWEST_STREETS))


def _hub(town: BoardFile, scale: float) -> BaseGeometry:
    area = scaled(surface([town.hub.area]), scale) if town.hub.area else shapely.Polygon()
    if area.is_empty:
        return Point(0, 0).buffer(HUB_RADIUS)
    return area.buffer(HALF_BAND + 6).buffer(-8).simplify(0.5)


def _course(street: Street, scale: float) -> tuple[list[LineString], BaseGeometry]:
    lines = joined(LineString([(x * scale, y * scale) for x, y in line]) for line in street.lines if len(set(line)) > 1)
    area = scaled(surface([street.area]), scale) if street.area else shapely.Polygon()
    if not lines and area.is_empty:
        x, y = (street.area or street.lines[0])[0]
        area = Point(x * scale, y * scale).buffer(HALF_BAND)
    return lines, area


def _band(lines: list[LineString], area: BaseGeometry, axis: BaseGeometry) -> BaseGeometry:
    # Growing too far and shrinking back closes the slit between two carriageways.
    band = axis.buffer(HALF_BAND + 4, quad_segs=5).buffer(-4, quad_segs=3)
    return band if lines else area.buffer(HALF_BAND - 4, quad_segs=4)


def _uncovered(town: BoardFile, bands: dict[str, BaseGeometry], hub: BaseGeometry) -> dict[str, BaseGeometry]:
    """Where two overlap, a square keeps the ground, and otherwise the smaller street, which might else vanish."""
    ids, overlapping = list(bands), shapely.STRtree(list(bands.values()))
    ranks = {street.id: (street.area is None, bands[street.id].area, street.id) for street in town.streets}
    meeting = Board.from_junctions(ids, town.hub.streets, (junction.streets for junction in town.junctions)).neighbours
    seen = {}
    for street, band in bands.items():
        near = (ids[index] for index in overlapping.query(band, "dwithin", GAP))
        above = [
            # Streets that only lie close, or cross on a bridge, must not look as if they met.
            bands[other] if other in meeting[street] else bands[other].buffer(GAP, quad_segs=3)
            for other in near
            if ranks[other] < ranks[street]
        ]
        left = band.difference(shapely.union_all([hub, *above]))
        seen[street] = left if left.area > 2 * HALF_BAND**2 else band
    return seen


def _centre(junction: Junction, axes: dict[str, BaseGeometry], scale: float) -> Point:
    if junction.at:
        return Point(junction.at[0] * scale, junction.at[1] * scale)
    streets = [axes[street] for street in junction.streets]
    return shapely.MultiPoint(
        [shapely.shortest_line(one, other).coords[0] for one, other in pairwise(streets)]
    ).centroid


def _cut(band: BaseGeometry, taken: BaseGeometry) -> BaseGeometry:
    """What is left of a band, without slivers; the whole band if too little is left to see or tap."""
    pieces = polygons_of(band.difference(taken).buffer(-2.5, quad_segs=2).buffer(2, quad_segs=2))
    left = shapely.union_all([piece for piece in pieces if piece.area > HALF_BAND**2 / 2])
    return (left if left.area > HALF_BAND**2 else band).simplify(0.6)


def _spot(street: Street, lines: list[LineString], area: BaseGeometry, shape: BaseGeometry, scale: float) -> Point:
    """The fight spot, moved off a junction so that it plainly belongs to one street."""
    if street.spot:
        spot = Point(street.spot[0] * scale, street.spot[1] * scale)
    else:
        spot = middle_of(lines) if area.is_empty else heart_of(area)
    inner = next((core for depth in (11, 6, 2) if not (core := shape.buffer(-depth)).is_empty), shape)
    return Point(shapely.shortest_line(inner, spot).coords[0])
