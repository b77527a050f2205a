"""Finds room for names: along a band, across a square, or on a plate with a leader line. No two ever overlap."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.abbreviations import halves, name_forms
from app.maps.drawing.berths import MOST_POSITIONS as MOST_POSITIONS
from app.maps.drawing.berths import PLATE_MARGIN, Berths, Site
from app.maps.drawing.lettering import text_width, wrappings
from app.maps.drawing.plan import Plan, Tile
from app.maps.drawing.survey import Survey
from app.maps.geometry import XY, heart_of, nearest_on, points_of, polygons_of

SIZES = (24, 22, 20, 18)
HUB_SIZES = (40, 34, 30, 26, 23, 20)
HUB_WIDENING = 1.16  # The hub's typeface is wider than the streets'.
LINE_HEIGHT = 1.02
SPOT_RADIUS = 13
# Costs, in steps of letter size.
SECOND_ROW, SWELLING, LEADER = 0.3, 1.3, 2.6
# A stretched map is read from afar, where large letters matter more than whole names.
SHORTER_FORM, SHORTER_FORM_FROM_AFAR = 1.2, 0.4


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
    # What the name stands on where it overflows its street: a swelling of the band or, with a leader, a plate apart.
    plate: BaseGeometry | None = None
    leader: LineString | None = None


@dataclass(frozen=True)
class _Setting:
    """One way to write a name, and the kind of place to look for."""

    cost: float
    rows: list[str]
    size: int
    search: Callable[[Site, float, float], Berths]


def place_labels(plan: Plan) -> tuple[Label, dict[str, Label]]:
    """The hub's label, and those of the streets whose names fit."""
    hub_label = _hub_label(plan)
    forms = name_forms(plan.town.street_names)
    shortening = SHORTER_FORM_FROM_AFAR if plan.warp else SHORTER_FORM
    survey = Survey(plan)
    for taken in (hub_label.footprint, *plan.reserved):
        survey.claim(taken)
    placed: dict[str, Label] = {}
    # Small streets have the fewest choices, so they choose first; but plates wait for the ground that is left over.
    tiles = sorted(plan.tiles, key=lambda tile: tile.shape.area)
    for limit in (LEADER + 1, math.inf):
        for tile in tiles:
            if tile.street.id in placed:
                continue
            settings = _settings(forms[tile.street.id], shortening, not tile.area.is_empty)
            if label := _best_label(tile, settings, survey, limit):
                placed[tile.street.id] = label
                survey.claim(label.footprint)
    return hub_label, placed


def widened(plan: Plan, labels: dict[str, Label]) -> Plan:
    """The plan with each street swollen to hold its name."""
    tiles = []
    for tile in plan.tiles:
        label = labels.get(tile.street.id)
        if label and label.plate and not label.leader:
            swollen = tile.shape.union(label.plate).buffer(7, quad_segs=3).buffer(-7, quad_segs=3)
            tile = replace(tile, shape=swollen.difference(plan.junctions).union(tile.shape).simplify(0.4))
        tiles.append(tile)
    return replace(plan, tiles=tiles)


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


def _settings(forms: list[str], shortening: float, is_square: bool) -> Iterator[_Setting]:
    for shortened, form in enumerate(forms):
        layouts = [rows for rows in ([form], halves(form)) if rows]
        for shrunk, size in enumerate(SIZES):
            cost = shortening * bool(shortened) + 0.55 * max(shortened - 1, 0) + shrunk * (1 + shrunk / 10)
            yield _Setting(cost, [form], size, Site.along)
            for rows in layouts:
                broken = cost + SECOND_ROW * (len(rows) - 1)
                yield _Setting(broken + SWELLING * (not is_square), rows, size, Site.across)
                yield _Setting(broken + LEADER, rows, size, Site.beside)


def _best_label(tile: Tile, settings: Iterator[_Setting], survey: Survey, limit: float) -> Label | None:
    site, best, lowest = Site(tile, survey), None, limit
    for setting in sorted(settings, key=lambda setting: setting.cost):
        if setting.cost >= lowest:
            break
        if setting.search is Site.beside and limit < math.inf:
            continue
        width = max(text_width(row, setting.size) for row in setting.rows)
        found = setting.search(site, width, setting.size * (LINE_HEIGHT * len(setting.rows) - 0.08))
        if found.costs.size and setting.cost + found.costs.min() < lowest:
            best, lowest = (setting, found), setting.cost + found.costs.min()
    return _written(tile, *best) if best else None


def _written(tile: Tile, setting: _Setting, found: Berths) -> Label:
    index, size = found.costs.argmin(), setting.size
    start, middle, end = (Point(each[index].real, each[index].imag) for each in (found.start, found.middle, found.end))
    if setting.search is Site.along:
        return _curved(setting.rows[0], size, text_width(setting.rows[0], size), start, middle, end)
    if end.x < start.x:
        start, end = end, start
    label = _straight(setting.rows, size, (middle.x, middle.y), math.atan2(end.y - start.y, end.x - start.x))
    if found.anchors is None:
        plate = label.footprint.convex_hull.buffer(-7).buffer(8.5, quad_segs=3)
        return label if tile.shape.buffer(5).contains(label.footprint) else replace(label, plate=plate)
    block = LineString([start, end]).buffer(size * LINE_HEIGHT * len(setting.rows) / 2 - 2, cap_style="flat")
    plate = block.buffer(PLATE_MARGIN, quad_segs=2)
    anchor = Point(found.anchors[index].real, found.anchors[index].imag)
    leader = LineString([nearest_on(plate, anchor), anchor])
    return Label(size, label.rows, plate.union(leader.buffer(4, quad_segs=1)), plate, leader)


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
