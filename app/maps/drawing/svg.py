"""Fills the map's template."""

import math

import shapely
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from shapely import Point

from app.maps.drawing.furniture import compass_of, copyright_address, credit_corner
from app.maps.drawing.labels import SPOT_RADIUS, Label, Row
from app.maps.drawing.marks import Marks
from app.maps.drawing.paths import path_data
from app.maps.drawing.plan import Plan, Tile
from app.maps.drawing.scenery import OVERHANG, scenery_bounds, scenery_layers
from app.resources import PACKAGE

SPARE = 14
_TEMPLATES = Environment(
    loader=FileSystemLoader(PACKAGE / "templates" / "map"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)


def render(plan: Plan, hub_label: Label, labels: dict[str, Label], marks: dict[str, Marks]) -> Markup:
    # The frame grows for whatever sticks out of it, such as a very long name.
    footprints = [label.footprint for label in (hub_label, *labels.values())]
    left, top, right, bottom = map(round, shapely.total_bounds([shapely.box(*plan.frame), *footprints]))
    page = _TEMPLATES.get_template("map.svg").render(
        plan=plan,
        compass=compass_of(plan),
        credit_at=credit_corner(plan),
        address=copyright_address(plan.town),
        extent=_extent,
        # Ids are shared by the whole page, which may show several boards.
        prefix=f"m{plan.town.fingerprint:x}",
        frame=(left, top, right, bottom),
        scenery=scenery_layers(plan),
        scenery_bounds=scenery_bounds(plan),
        overhang=OVERHANG,
        hub_rim=plan.hub.buffer(-6).simplify(0.4),
        hub_label=hub_label,
        labels=labels,
        marks=marks,
        outline=lambda geometry: path_data([geometry], digits=1),
        at=_at,
        baseline=_baseline,
        pointer=_pointer,
        stalk=_stalk,
        balance=_balance,
    )
    return Markup(page)


def _at(point: Point) -> str:
    return f"{round(point.x)} {round(point.y)}"


def _extent(label: Label) -> str:
    """The middle, width, height and slope in degrees of a label's letters, for a script that enlarges them."""
    first, last = label.rows[0], label.rows[-1]
    x, y = (
        (a + 2 * b + c + d + 2 * e + f) / 8
        for a, b, c, d, e, f in zip(
            first.start, first.control, first.end, last.start, last.control, last.end, strict=True
        )
    )
    slope = math.degrees(math.atan2(first.end[1] - first.start[1], first.end[0] - first.start[0]))
    return f"{x:.0f} {y:.0f} {max(row.width for row in label.rows):.0f} {label.size * len(label.rows)} {slope:.0f}"


def _baseline(row: Row, size: int) -> str:
    """The row's curve, lowered so that the letters straddle it, and longer so that none falls off an end."""
    length = math.dist(row.start, row.end)
    along_x, along_y = (row.end[0] - row.start[0]) / length, (row.end[1] - row.start[1]) / length
    drop = 0.33 * size
    start, control, end = (
        f"{x - along_y * drop + along_x * extra:.1f} {y + along_x * drop + along_y * extra:.1f}"
        for (x, y), extra in ((row.start, -SPARE), (row.control, 0), (row.end, SPARE))
    )
    return f"M{start}Q{control} {end}"


def _pointer(badge: Point, tile: Tile) -> str:
    """A tip from a badge that had to stand aside, towards its fight spot; relative to the badge."""
    spot = tile.spot
    distance = badge.distance(spot)
    if distance < SPOT_RADIUS or tile.shape.contains(badge):
        return ""
    x, y = (spot.x - badge.x) / distance, (spot.y - badge.y) / distance
    tip = max(distance - 12, SPOT_RADIUS + 5)
    return f"M{-y * 10:.0f} {x * 10:.0f}L{x * tip:.0f} {y * tip:.0f} {y * 10:.0f} {-x * 10:.0f}z"


def _stalk(star: Point, tile: Tile) -> str:
    """Ties a star to its street, where there was no room for it on the band."""
    return path_data([shapely.shortest_line(star, tile.shape)])


def _balance(tile: Tile) -> str:
    """An unseen stroke that centres the street's box on its fight spot.

    Screen readers and browser drivers click the centre of a box, and a bent street's would lie off the street.
    """
    left, top, right, bottom = tile.shape.bounds
    x, y = tile.spot.x, tile.spot.y
    wide, high = max(x - left, right - x) + 8, max(y - top, bottom - y) + 8
    return f"M{x - wide:.0f} {y - high:.0f}l{2 * wide:.0f} {2 * high:.0f}"
