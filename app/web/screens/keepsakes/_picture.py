"""The final map and standings as one SVG that needs no other file. A browser turns it into a PNG."""

import re
import textwrap
from dataclasses import dataclass

from app.maps.drawing.furniture import copyright_address
from app.maps.drawing.lettering import text_width
from app.services.views.audience.chronicle import ChronicleView
from app.web.paper.standalone import embedded_styles
from app.web.render.painted_map import painted_map
from app.web.render.templates import render
from app.words.names import Names

MAP_HEIGHT, NARROWEST_MAP, WIDEST_MAP = 900, 700, 1300
# How much wider Bitter is than the typeface that can be measured.
DISPLAY_WIDTH = 1.22


@dataclass(frozen=True, slots=True)
class Fitted:
    rows: list[str]
    size: float


def final_picture(view: ChronicleView, names: Names) -> str:
    game, drawn = view.public, painted_map(view.public)
    *_, width, height = map(float, re.findall(r'viewBox="([^"]+)"', drawn)[0].split())
    context = {
        "view": view,
        "game": game,
        "names": names,
        "map": drawn,
        "map_size": (round(min(max(MAP_HEIGHT * width / height, NARROWEST_MAP), WIDEST_MAP)), MAP_HEIGHT),
        "credit": " · ".join(filter(None, (game.town.credit, copyright_address(game.town)))),
        "styles": embedded_styles(("tokens", "map", "keepsakes/picture")),
        "fitted": fitted,
    }
    return render("keepsakes/picture.html", names.language, context).strip()


def fitted(text: str, width: float, height: float, size: float, *, is_display: bool = False) -> Fitted:
    """On as many rows as gives the largest letters, since an SVG neither wraps nor shrinks text."""

    def on(rows: list[str]) -> Fitted:
        widest = max(text_width(row, DISPLAY_WIDTH if is_display else 1.04) for row in rows)
        return Fitted(rows, round(min(size, width / widest, height / (1.15 * len(rows))), 1))

    wrappings = (textwrap.wrap(text, letters, break_long_words=False) for letters in range(len(text), 0, -1))
    return max((on(rows) for rows in wrappings if rows), key=_merit, default=Fitted([], size))


def _merit(text: Fitted) -> tuple[float, int]:
    """A further row must be worth it."""
    return text.size * 0.85 ** len(text.rows), -max(map(len, text.rows))
