"""Finds room for each street's badge (its fight spot, later its owner's symbol), its star, number and value."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.labels import SPOT_RADIUS, Label
from app.maps.drawing.plan import Plan, Tile

STAR_RADIUS = 20
NUMBER_RADIUS = 12
VALUE_RADIUS = 18
CLEARANCE = 20
_AROUND = [(0.0, 0.0)] + [
    (reach * math.cos(turn * math.pi / 8), reach * math.sin(turn * math.pi / 8))
    for reach in (8, 17, 27, 36, 48, 64)
    for turn in range(16)
]


@dataclass(frozen=True)
class Marks:
    badge: Point
    star: Point | None
    number: int | None
    number_at: Point | None
    value_at: Point | None = None


class _Room:
    def __init__(self, plan: Plan, footprints: list[BaseGeometry]) -> None:
        self.taken = footprints
        self.frame = shapely.box(*plan.frame)
        self.ground = shapely.STRtree([plan.hub, *shapely.get_parts(plan.junctions), *(t.shape for t in plan.tiles)])

    def claim(self, tile: Tile, radius: float, pull: float, beyond: list[Point]) -> Point:
        """The best free place on or beside the tile. `pull` is the cost of each unit away from the fight spot."""
        places = np.asarray(
            shapely.points(np.vstack([_AROUND + shapely.get_coordinates(tile.spot), *(at.coords for at in beyond)]))
        )
        reach = shapely.box(*shapely.total_bounds(places)).buffer(radius + CLEARANCE, quad_segs=1)
        near = np.array(self.taken)[shapely.intersects(reach, self.taken)]
        foreign = [shape for shape in self.ground.geometries[self.ground.query(reach)] if shape is not tile.shape]
        to_marks = shapely.distance(places, shapely.GeometryCollection([*near, reach.boundary]))
        to_foreign = shapely.distance(places, shapely.GeometryCollection([*foreign, reach.boundary]))
        off_tile = shapely.distance(places, tile.shape)
        costs = 90 * (radius - to_marks).clip(0) + 5 * (radius - to_foreign).clip(0) + 3 * off_tile
        costs += 1000 * ~shapely.contains(self.frame.buffer(-radius), places)
        costs += pull * shapely.distance(places, tile.spot)
        # A mark that stands aside must keep well clear of other streets, or it could be taken for theirs.
        costs += 2 * (off_tile > 0) * (radius + CLEARANCE - to_foreign).clip(0)
        if tile.lines and tile.area.is_empty:
            costs += 0.8 * shapely.distance(places, shapely.MultiLineString(tile.lines))
        best: Point = places[int(costs.argmin())]
        self.taken.append(best.buffer(radius, quad_segs=3))
        return best


def place_marks(plan: Plan, hub_label: Label, labels: dict[str, Label]) -> dict[str, Marks]:
    room = _Room(plan, [*plan.reserved, *(label.footprint for label in (hub_label, *labels.values()))])
    # Numbers run down the map, so that one from the key is easy to find.
    nameless = sorted((tile for tile in plan.tiles if tile.street.id not in labels), key=lambda tile: tile.spot.y)
    numbers = {tile.street.id: number for number, tile in enumerate(nameless, 1)}
    numbers_at = {tile.street.id: room.claim(tile, NUMBER_RADIUS, 0.3, _along(tile)) for tile in nameless}
    badges = {tile.street.id: room.claim(tile, SPOT_RADIUS + 1, 2, []) for tile in plan.tiles}
    stars = {t.street.id: room.claim(t, STAR_RADIUS, 0.05, _along(t)) for t in plan.tiles if t.street.teleport}
    valued = (tile for tile in plan.tiles if tile.street.value != 1)
    values = {tile.street.id: room.claim(tile, VALUE_RADIUS, 0.3, _along(tile)) for tile in valued}
    return {
        street: Marks(badge, stars.get(street), numbers.get(street), numbers_at.get(street), values.get(street))
        for street, badge in badges.items()
    }


def _along(tile: Tile) -> list[Point]:
    """Places down the middle of a street and round its edge."""
    runs = [*tile.lines[:4], tile.shape.buffer(STAR_RADIUS * 0.6, quad_segs=2).boundary]
    return [run.interpolate(step / 32, normalized=True) for run in runs for step in range(33)]
