"""A doorstep is a page that holds a phone's styles and scripts, and trades a link's token for the screen itself.

Fetched apart, each file would cost a slow phone a new connection. `js/doorstep.js` is the browser's half.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from markupsafe import Markup

from app.resources import PACKAGE
from app.web.bundles.assets import MODULES, as_rendered, asset

_CAPTAINS_FILES = PACKAGE / "templates" / "captain" / "files.html"
# Comments and spaces that mean nothing. The group keeps strings as they are.
_CSS_SPACE = re.compile(r'("[^"]*")|/\*.*?\*/ ?|(?<=[{};,:]) | (?=[{}])|;(?= ?})')


@dataclass(frozen=True)
class Doorstep:
    """`styles`, `modules` and `at_once` name assets. `at_once` asks for the screen, and the modules wait for it."""

    styles: str
    modules: str
    at_once: str

    @cached_property
    def style(self) -> Markup:
        return Markup(_CSS_SPACE.sub(r"\1", " ".join(asset(self.styles).content.decode().split())))

    @cached_property
    def script(self) -> Markup:
        modules, at_once = (asset(name).content.decode() for name in (self.modules, self.at_once))
        # Begun at once, so that the browser compiles it while the screen is on its way.
        waiting = 'await new Promise((go) => addEventListener("entered", go));'
        parts = (f'(async () => {{"use strict";\n{part}\n}})();' for part in (at_once, waiting + modules))
        return as_rendered("\n".join(parts))


@cache
def captains_doorstep() -> Doorstep:
    """It holds what base.html and captain/files.html name."""
    own = re.findall(r'"/static/(.+?)"', _CAPTAINS_FILES.read_text("utf-8"))
    files = ["css/tokens.css", "css/base.css", "css/game.css", "js/page.js", *own]
    styles, modules = (",".join(file for file in files if file.endswith(kind)) for kind in (".css", ".js"))
    return Doorstep(styles, MODULES + modules, f"{MODULES}js/theme.js,js/captain/doorstep.js")
