"""The one SVG map that phone, projector and paper share."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing.labels import place_labels
from app.maps.drawing.marks import place_marks
from app.maps.drawing.plan import make_plan
from app.maps.drawing.schematic import with_geometry
from app.maps.drawing.svg import render


@dataclass(frozen=True)
class _Drawing:
    svg: Markup
    key: tuple[tuple[int, str], ...]


def map_svg(town: BoardFile) -> Markup:
    """The static, language-free map with every street neutral. `map.js` paints a game on it."""
    return _draw(town).svg


def map_key(town: BoardFile) -> list[tuple[int, str]]:
    """The numbers that stand on the map for names that did not fit, each with its street's name."""
    return list(_draw(town).key)


@lru_cache(maxsize=32)
def _draw(town: BoardFile) -> _Drawing:
    plan = make_plan(with_geometry(town))
    hub_label, labels = place_labels(plan)
    marks = place_marks(plan, hub_label, labels)
    numbered = ((mark.number, town.street_names[street]) for street, mark in marks.items())
    key = sorted((number, name) for number, name in numbered if number)
    return _Drawing(render(plan, hub_label, labels, marks), tuple(key))
