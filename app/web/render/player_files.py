"""The styles and scripts of a player's page.

A number card's link gets them inside its first answer: fetched apart, each would cost a slow phone a new connection.
"""

import base64
import hashlib
from functools import cache

from markupsafe import Markup

from app.web.render.assets import MODULES, asset

_SHEETS = ("tokens", "base", "game", "numbers", "outbox", "player", "way-map")
STYLES = ",".join(f"css/{name}.css" for name in _SHEETS)
SCRIPTS = f"{MODULES}js/theme.js,js/player/main.js"


@cache
def inline_style() -> Markup:
    return _as_rendered(asset(STYLES).content.decode())


@cache
def inline_script() -> Markup:
    page, doorstep = (asset(name).content.decode() for name in (SCRIPTS, "js/player/doorstep.js"))
    return _as_rendered(f'addEventListener("entered", async () => {{\n{page}\n}});\n{doorstep}')


def policy_hash(inline: Markup) -> str:
    """As the content security policy names it."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _as_rendered(text: str) -> Markup:
    """Rendering strips indents, and the hash must be that of what is sent."""
    return Markup("\n".join(filter(None, map(str.strip, text.splitlines()))))
