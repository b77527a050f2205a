"""The styles and scripts of a player's page."""

from app.web.bundles.assets import MODULES
from app.web.bundles.doorsteps import Doorstep

_SHEETS = ("tokens", "base", "game", "numbers", "outbox", "player", "way-map")
STYLES = ",".join(f"css/{name}.css" for name in _SHEETS)
SCRIPTS = f"{MODULES}js/theme.js,js/player/main.js"
DOORSTEP = Doorstep(STYLES, SCRIPTS, f"{MODULES}js/player/doorstep.js")
