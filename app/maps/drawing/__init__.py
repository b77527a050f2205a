"""The one SVG map that phone, projector and paper share."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing.furniture import furnished
from app.maps.drawing.labels import SIZES, Label, place_labels, widened
from app.maps.drawing.marks import place_marks
from app.maps.drawing.plan import Plan, make_plan, scale_for
from app.maps.drawing.schematic import with_geometry
from app.maps.drawing.stretching import stretched_plan
from app.maps.drawing.stretching.framing import SCREEN
from app.maps.drawing.svg import render
from app.maps.ground import course_of

# Drawing units for an average street. With less room, bands and letters come out larger on the screen.
USUAL_ROOM, TIGHT_ROOM = 166, 140
PAPER_ROOM = 188
MOST_STREETS_ON_A_PAGE = 70
MOST_STREETS_DRAWN_TWICE = 100
MOST_STREETS_STRETCHED = 150
SHORTEST_AIRY_STREET = 75
Lettered = tuple[Plan, Label, dict[str, Label]]


@dataclass(frozen=True)
class Drawing:
    """`key` explains the numbers. `scale` is in drawing units to a metre; None where lengths on it mean nothing."""

    svg: Markup
    key: tuple[tuple[int, str], ...]
    scale: float | None


def map_svg(town: BoardFile) -> Markup:
    """The static, language-free map with every street neutral. `map.js` paints a game on it."""
    return draw(town).svg


def map_key(town: BoardFile) -> list[tuple[int, str]]:
    """The numbers that stand on the map for names that did not fit, each with its street's name."""
    return list(draw(town).key)


def map_with_key(town: BoardFile) -> tuple[Markup, list[tuple[int, str]]]:
    return map_svg(town), map_key(town)


def map_scale(town: BoardFile) -> float | None:
    """Drawing units to a metre; None where the board's lengths mean nothing, or the map is stretched."""
    return draw(town).scale


@lru_cache(maxsize=32)
def draw(town: BoardFile, *, for_paper: bool = False) -> Drawing:
    """All the work, which depends on nothing else. Runners find their way by paper, so that is true to scale."""
    drawn = with_geometry(town)
    plan, hub_label, labels = _to_scale(drawn) if for_paper else _for_screens(drawn)
    plan = widened(plan, labels)
    marks = place_marks(plan, hub_label, labels)
    numbered = ((mark.number, town.street_names[street]) for street, mark in marks.items())
    key = sorted((number, name) for number, name in numbered if number)
    scale = plan.scale if town.is_to_scale and not plan.warp else None
    return Drawing(render(plan, hub_label, labels, marks), tuple(key), scale)


def _for_screens(town: BoardFile) -> Lettered:
    """A town is stretched unless it reads well as it is."""
    if len(town.streets) > MOST_STREETS_STRETCHED:
        return _to_scale(town)
    return _airy(town, fills=SCREEN) or _lettered(stretched_plan(town))


def _to_scale(town: BoardFile) -> Lettered:
    # Paper is read from close by, so it can afford smaller letters and fewer leader lines.
    room = PAPER_ROOM if len(town.streets) <= MOST_STREETS_ON_A_PAGE else USUAL_ROOM
    return _airy(town) or _lettered(make_plan(town, room))


def _airy(town: BoardFile, fills: complex | None = None) -> Lettered | None:
    """The town drawn bold and true, if every name then lies on its street, nearly all of them in large letters."""
    shortest = min(course_of(street).length for street in town.streets) * scale_for(town, TIGHT_ROOM)
    if len(town.streets) > MOST_STREETS_DRAWN_TWICE or shortest < SHORTEST_AIRY_STREET:
        return None
    plan = make_plan(town, TIGHT_ROOM)
    left, top, right, bottom = plan.frame
    if fills and (right - left > fills.real or bottom - top > fills.imag):
        return None
    plan, hub_label, labels = _lettered(plan)
    sizes = [label.size for label in labels.values() if not label.leader]
    is_airy = len(sizes) == len(town.streets) and sum(size >= SIZES[1] for size in sizes) >= 0.85 * len(sizes)
    return (plan, hub_label, labels) if is_airy else None


def _lettered(plan: Plan) -> Lettered:
    plan = furnished(plan)
    return plan, *place_labels(plan)
