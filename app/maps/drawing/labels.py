"""Finds room for names: along a street's band, or level across a square. No two ever overlap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.lettering import short_names, text_width, wrappings
from app.maps.drawing.plan import JUNCTION_RADIUS, Plan, Tile
from app.maps.geometry import XY, heart_of, points_of, polygons_of

SIZES = (23, 20, 17, 15)
HUB_SIZES = (40, 34, 30, 26, 23, 20)
HUB_WIDENING = 1.16  # The hub's typeface is wider than the streets'.
LINE_HEIGHT = 1.02
SPOT_RADIUS = 13
MOST_POSITIONS = 24


@dataclass(frozen=True)
class Row:
    """Text centred on a quadratic curve, which runs from left to right."""

    text: str
    width: float
    start: XY
    control: XY
    end: XY


@dataclass(frozen=True)
class Label:
    size: int
    rows: list[Row]
    footprint: BaseGeometry


def place_labels(plan: Plan) -> tuple[Label, dict[str, Label]]:
    """The hub's label, and those of the streets whose names fit."""
    hub_label = _hub_label(plan)
    names = short_names(plan.town.street_names)
    placed: dict[str, Label] = {}
    # Small streets have the fewest choices, so they choose first.
    for tile in sorted(plan.tiles, key=lambda tile: tile.shape.area):
        around = tile.shape.envelope.buffer(120, quad_segs=1)
        footprints = (label.footprint for label in (hub_label, *placed.values()))
        taken = shapely.union_all([footprint for footprint in footprints if around.intersects(footprint)])
        if label := _best_label(tile, names[tile.street.id], plan.junctions.intersection(around), taken):
            placed[tile.street.id] = label
    return hub_label, placed


def _hub_label(plan: Plan) -> Label:
    centre = heart_of(plan.hub)
    choices = [
        _straight(rows, size, (centre.x, centre.y), angle, HUB_WIDENING)
        for size in HUB_SIZES
        for angle in (0, *_lengthwise(plan.hub))
        for rows in wrappings(plan.town.hub.name)
    ]
    inner = plan.hub.buffer(-4)
    return min(choices, key=lambda label: round(label.footprint.difference(inner).area / 60))


def _lengthwise(area: BaseGeometry) -> list[float]:
    """The slopes, left to right, of a long and narrow area's longest sides."""
    if area.area > 0.05 * area.length**2:
        return []
    sides = pairwise(points_of(polygons_of(area.simplify(4))[0].exterior))
    longest = [sorted(side) for side in sorted(sides, key=lambda side: -math.dist(*side))[:2]]
    return [math.atan2(end[1] - start[1], end[0] - start[0]) for start, end in longest]


def _best_label(tile: Tile, name: str, junctions: BaseGeometry, taken: BaseGeometry) -> Label | None:
    """Large letters matter most, then keeping off junctions, then leaving the fight spot free."""
    own = tile.shape.buffer(1, quad_segs=2)
    best, lowest = None, math.inf
    for shrunk, size in enumerate(SIZES):
        if lowest <= shrunk:
            break
        for label, awkwardness in (*_across(tile, name, size), *_along(tile, name, size)):
            if shrunk + awkwardness >= lowest or label.footprint.intersects(taken):
                continue
            outside = label.footprint.difference(own)
            astray = outside.difference(junctions).area / label.footprint.area
            if astray > (0.15 if tile.area.is_empty else 0.4) or outside.area > 0.55 * label.footprint.area:
                continue
            hides_spot = label.footprint.distance(tile.spot) < SPOT_RADIUS
            cost = shrunk + awkwardness + 10 * astray + _hidden(junctions, label) + 0.7 * hides_spot
            if cost < lowest:
                best, lowest = label, cost
    return best


def _hidden(junctions: BaseGeometry, label: Label) -> float:
    """The cost of covering junctions: one of them is as bad as letters three sizes smaller."""
    return 3 * label.footprint.intersection(junctions).area / (2 * JUNCTION_RADIUS * label.size)


def _across(tile: Tile, name: str, size: int) -> Iterator[tuple[Label, float]]:
    if tile.area.is_empty:
        return
    centre = heart_of(tile.area)
    for rows in wrappings(name):
        for right, down in ((0, 0), (0, -8), (0, 8), (0, -16), (0, 16), (-12, 0), (12, 0)):
            yield _straight(rows, size, (centre.x + right, centre.y + down)), math.hypot(right, down) / 60


def _straight(texts: list[str], size: int, centre: XY, angle: float = 0, widening: float = 1) -> Label:
    cos, sin = math.cos(angle), math.sin(angle)
    rows, boxes = [], []
    for index, text in enumerate(texts):
        half = text_width(text, size) * widening / 2
        down = (index - (len(texts) - 1) / 2) * size * LINE_HEIGHT
        x, y = centre[0] - sin * down, centre[1] + cos * down
        start, end = (x - cos * half, y - sin * half), (x + cos * half, y + sin * half)
        rows.append(Row(text, 2 * half, start, (x, y), end))
        boxes.append(LineString([start, end]).buffer(size * 0.56, cap_style="flat").buffer(1.5, quad_segs=1))
    return Label(size, rows, shapely.union_all(boxes))


def _along(tile: Tile, name: str, size: int) -> Iterator[tuple[Label, float]]:
    width = text_width(name, size)
    for line in tile.lines[:4]:
        slack = line.length - width
        if slack < -8:
            continue
        steps = min(MOST_POSITIONS, 2 * int(slack / 12))
        for share in [step / steps for step in range(steps + 1)] if steps > 0 else [0.5]:
            offset = max(slack, 0) * share
            start, middle, end = (line.interpolate(offset + width * part) for part in (0, 0.5, 1))
            chord = LineString([start, end])
            bend = chord.centroid.distance(middle) / width
            if bend < 0.13 and chord.length > 0.8 * width:
                awkwardness = 4 * bend + 0.4 * abs(share - 0.5) + (0 if tile.area.is_empty else 1.5)
                yield _curved(name, size, width, start, middle, end), awkwardness


def _curved(text: str, size: int, width: float, start: Point, middle: Point, end: Point) -> Label:
    if (end.x, start.y) < (start.x, end.y):
        start, end = end, start
    control = (2 * middle.x - (start.x + end.x) / 2, 2 * middle.y - (start.y + end.y) / 2)
    row = Row(text, width, (start.x, start.y), control, (end.x, end.y))
    spine = LineString([_on_curve(row, share) for share in (-4 / width, 0.25, 0.5, 0.75, 1 + 4 / width)])
    return Label(size, [row], spine.buffer(size * 0.56, cap_style="flat", quad_segs=1))


def _on_curve(row: Row, share: float) -> XY:
    x, y = (
        (1 - share) ** 2 * start + 2 * share * (1 - share) * control + share**2 * end
        for start, control, end in zip(row.start, row.control, row.end, strict=True)
    )
    return x, y
