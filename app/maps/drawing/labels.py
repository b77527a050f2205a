"""Finds room for names: along a street's band, or level across a square. No two ever overlap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.lettering import text_width, wrappings
from app.maps.drawing.plan import Plan, Tile
from app.maps.geometry import XY, heart_of

SIZES = (23, 20, 17, 15)
HUB_SIZES = (40, 34, 30, 26, 22, 19)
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
    placed: dict[str, Label] = {}
    # Small streets have the fewest choices, so they choose first.
    for tile in sorted(plan.tiles, key=lambda tile: tile.shape.area):
        around = tile.shape.envelope.buffer(120, quad_segs=1)
        footprints = (label.footprint for label in (hub_label, *placed.values()))
        taken = shapely.union_all([footprint for footprint in footprints if around.intersects(footprint)])
        if label := _best_label(tile, plan.junctions.intersection(around), taken):
            placed[tile.street.id] = label
    return hub_label, placed


def _hub_label(plan: Plan) -> Label:
    centre = heart_of(plan.hub)
    choices = [
        _level(rows, size, centre.x, centre.y, HUB_WIDENING)
        for size in HUB_SIZES
        for rows in wrappings(plan.town.hub.name)
    ]
    inner = plan.hub.buffer(-4)
    return min(choices, key=lambda label: round(label.footprint.difference(inner).area / 60))


def _best_label(tile: Tile, junctions: BaseGeometry, taken: BaseGeometry) -> Label | None:
    """Large letters matter most, then keeping off junctions, then leaving the fight spot free."""
    own = tile.shape.buffer(1, quad_segs=2)
    best, lowest = None, math.inf
    for shrunk, size in enumerate(SIZES):
        if lowest <= shrunk:
            break
        for label, awkwardness in (*_across(tile, size), *_along(tile, size)):
            if shrunk + awkwardness >= lowest or label.footprint.intersects(taken):
                continue
            outside = label.footprint.difference(own)
            astray = outside.difference(junctions).area / label.footprint.area
            if astray > (0.15 if tile.area.is_empty else 0.4) or outside.area > 0.55 * label.footprint.area:
                continue
            hides_spot = label.footprint.distance(tile.spot) < SPOT_RADIUS
            cost = shrunk + awkwardness + 10 * outside.area / label.footprint.area + 0.7 * hides_spot
            if cost < lowest:
                best, lowest = label, cost
    return best


def _across(tile: Tile, size: int) -> Iterator[tuple[Label, float]]:
    if tile.area.is_empty:
        return
    centre = heart_of(tile.area)
    for rows in wrappings(tile.street.name):
        for right, down in ((0, 0), (0, -8), (0, 8), (0, -16), (0, 16), (-12, 0), (12, 0)):
            yield _level(rows, size, centre.x + right, centre.y + down), math.hypot(right, down) / 60


def _level(texts: list[str], size: int, x: float, y: float, widening: float = 1) -> Label:
    rows, boxes = [], []
    for index, text in enumerate(texts):
        half = text_width(text, size) * widening / 2
        level = y + (index - (len(texts) - 1) / 2) * size * LINE_HEIGHT
        rows.append(Row(text, 2 * half, (x - half, level), (x, level), (x + half, level)))
        boxes.append(shapely.box(x - half - 2, level - size * 0.56, x + half + 2, level + size * 0.56))
    return Label(size, rows, shapely.union_all(boxes))


def _along(tile: Tile, size: int) -> Iterator[tuple[Label, float]]:
    width = text_width(tile.street.name, size)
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
                yield _curved(tile.street.name, size, width, start, middle, end), awkwardness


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
