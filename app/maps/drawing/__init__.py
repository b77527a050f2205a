"""The one SVG map that phone, projector and paper share."""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass

from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing.furniture import furnished
from app.maps.drawing.keeping import MEMORY, code_version, packed
from app.maps.drawing.keeping import Drawing as Drawing
from app.maps.drawing.labels import SIZES, Label, place_labels, widened
from app.maps.drawing.marks import place_marks
from app.maps.drawing.plan import Plan, make_plan, scale_for
from app.maps.drawing.schematic import arrange, schematic_at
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
# Such a board is drawn sooner than a process is started.
MOST_SLIGHT_STREETS, MOST_SLIGHT_POINTS = 12, 200
Lettered = tuple[Plan, Label, dict[str, Label]]


@dataclass(frozen=True)
class Commission:
    """A drawing that is wanted."""

    town: BoardFile
    for_paper: bool = False

    @property
    def key(self) -> str:
        """A large town is never stretched, so paper and screens share its drawing."""
        differs = self.for_paper and len(self.town.streets) <= MOST_STREETS_STRETCHED
        return f"{code_version()}-{self.town.digest}{'-paper' if differs else ''}"

    @property
    def is_slight(self) -> bool:
        return len(self.town.streets) <= MOST_SLIGHT_STREETS and self.town.point_count <= MOST_SLIGHT_POINTS

    def packed(self) -> bytes:
        return packed(draw_anew(self.town, for_paper=self.for_paper))


class NotAtHandError(Exception):
    """A supplier breaks the work off, to begin it again once the drawing is there."""

    def __init__(self, commission: Commission) -> None:
        self.commission = commission


# A server sets it for each request, since it must not draw in its own process.
SUPPLIER: ContextVar[Callable[[Commission], Drawing] | None] = ContextVar("supplier", default=None)
_DRAWING_HERE = threading.Lock()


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


def draw(town: BoardFile, *, for_paper: bool = False) -> Drawing:
    """From memory, or else from the supplier. Without one it is drawn here, once."""
    commission = Commission(town, for_paper)
    if known := MEMORY.get(commission.key):
        return known
    if (supply := SUPPLIER.get()) and not commission.is_slight:
        return supply(commission)
    with _DRAWING_HERE:
        drawing = MEMORY.get(commission.key) or draw_anew(town, for_paper=for_paper)
        MEMORY.put(commission.key, drawing)
    return drawing


def draw_anew(town: BoardFile, *, for_paper: bool = False) -> Drawing:
    """All the work, which depends on nothing else. Runners find their way by paper, so that is true to scale."""
    places = {} if town.is_drawn else arrange(town)
    drawn = schematic_at(town, places) if places else town
    plan, hub_label, labels = _to_scale(drawn) if for_paper else _for_screens(drawn)
    plan = widened(plan, labels)
    marks = place_marks(plan, hub_label, labels)
    numbered = ((mark.number, town.street_names[street]) for street, mark in marks.items())
    key = sorted((number, name) for number, name in numbered if number)
    scale = plan.scale if town.is_to_scale and not plan.warp else None
    arranged = tuple((street, x, y) for street, (x, y) in places.items())
    return Drawing(render(plan, hub_label, labels, marks), tuple(key), scale, arranged)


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
