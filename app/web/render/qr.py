from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_svg(link: str) -> Markup:
    """Black on white in any theme, since not every camera reads an inverted code."""
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass="qr", lineclass=None, border=3))
