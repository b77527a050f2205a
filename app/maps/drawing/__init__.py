"""The one SVG map that phone, projector and paper share."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing.labels import SIZES, Label, place_labels
from app.maps.drawing.marks import place_marks
from app.maps.drawing.plan import Plan, make_plan
from app.maps.drawing.schematic import with_geometry
from app.maps.drawing.svg import render

# Drawing units for an average street. With less room, bands and letters come out larger on the screen.
USUAL_ROOM, TIGHT_ROOM = 166, 140
MOST_STREETS_DRAWN_TWICE = 100


@dataclass(frozen=True)
class _Drawing:
    svg: Markup
    key: tuple[tuple[int, str], ...]
    scale: float


def map_svg(town: BoardFile) -> Markup:
    """The static, language-free map with every street neutral. `map.js` paints a game on it."""
    return _draw(town).svg


def map_key(town: BoardFile) -> list[tuple[int, str]]:
    """The numbers that stand on the map for names that did not fit, each with its street's name."""
    return list(_draw(town).key)


def map_with_key(town: BoardFile) -> tuple[Markup, list[tuple[int, str]]]:
    return map_svg(town), map_key(town)


def map_scale(town: BoardFile) -> float | None:
    """Drawing units to a metre; None where the board's lengths mean nothing."""
    return _draw(town).scale if town.is_to_scale else None


@lru_cache(maxsize=32)
def _draw(town: BoardFile) -> _Drawing:
    plan, hub_label, labels = _boldest(with_geometry(town))
    marks = place_marks(plan, hub_label, labels)
    numbered = ((mark.number, town.street_names[street]) for street, mark in marks.items())
    key = sorted((number, name) for number, name in numbered if number)
    return _Drawing(render(plan, hub_label, labels, marks), tuple(key), plan.scale)


def _boldest(town: BoardFile) -> tuple[Plan, Label, dict[str, Label]]:
    """An airy town is drawn bolder, provided that no name has to give way to a number."""
    usual = make_plan(town, USUAL_ROOM)
    hub_label, labels = place_labels(usual)
    is_airy = sum(label.size == SIZES[0] for label in labels.values()) >= 0.85 * len(town.streets)
    if is_airy and len(town.streets) <= MOST_STREETS_DRAWN_TWICE:
        tight = make_plan(town, TIGHT_ROOM)
        tight_hub_label, tight_labels = place_labels(tight)
        if len(tight_labels) >= len(labels):
            return tight, tight_hub_label, tight_labels
    return usual, hub_label, labels
