"""Keeps fight spots apart, so that two fights never share a corner."""

from collections.abc import Mapping
from typing import TypeVar

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import nearest_on

# Metres. Spots are proposed further apart than they must be, since they are rounded and then moved by hand.
TOO_CLOSE, WELL_APART = 12, 25
Key = TypeVar("Key")


def crowded(spots: Mapping[Key, Point], reach: float = TOO_CLOSE) -> list[tuple[Key, Key]]:
    keys, points = list(spots), shapely.STRtree(list(spots.values()))
    pairs = sorted(zip(*points.query(points.geometries, "dwithin", reach).tolist(), strict=True))
    return [(keys[one], keys[other]) for one, other in pairs if one < other]


def parted(spots: Mapping[Key, Point], grounds: Mapping[Key, BaseGeometry]) -> dict[Key, Point]:
    """Of two that are close, the one with the shorter way to go moves, within its ground."""
    spots = dict(spots)
    for reach in (WELL_APART, TOO_CLOSE + 2):
        for pair in crowded(spots, reach - 1):
            if not spots[pair[0]].dwithin(spots[pair[1]], reach - 1):
                continue
            moves = []
            for key in pair:
                others = [spot for other, spot in spots.items() if other != key and spot.dwithin(grounds[key], reach)]
                free = grounds[key].difference(shapely.MultiPoint(others).buffer(reach))
                if not free.is_empty:
                    moves.append((key, nearest_on(free, spots[key])))
            if moves:
                key, place = min(moves, key=lambda move: move[1].distance(spots[move[0]]))
                spots[key] = place
    return spots
