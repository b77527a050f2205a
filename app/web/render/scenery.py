"""The map in two parts: what a captain needs in order to play, and the town behind it, which can come later."""

import re
from threading import Condition
from weakref import WeakKeyDictionary

from cachetools import cached
from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing import Drawing, draw

_OPENING = '<g class="map-scenery">'


def map_without_scenery(town: BoardFile) -> Markup:
    return _split(draw(town))[0]


def scenery_of(town: BoardFile) -> Markup:
    """What belongs inside the other part's empty `.map-scenery`."""
    return _split(draw(town))[1]


# The parts go when the drawing does.
@cached(WeakKeyDictionary(), key=lambda drawing: drawing, condition=Condition())
def _split(drawing: Drawing) -> tuple[Markup, Markup]:
    before, opening, rest = str(drawing.svg).partition(_OPENING)
    depth = 1
    for tag in re.finditer(r"<g\b|</g>", rest):
        depth += -1 if tag[0] == "</g>" else 1
        if not depth:
            return Markup(before + opening + rest[tag.start() :]), Markup(rest[: tag.start()])
    return drawing.svg, Markup()
