"""A page's styles and scripts in few requests, at addresses that a browser may keep for good.

Templates name plain files under /static. There is no build: the files are joined when a page first names them.
"""

import base64
import hashlib
import posixpath
import re
from dataclasses import dataclass
from functools import cache

import cachetools.func
from markupsafe import Markup

from app.refusals import NotFoundError
from app.resources import PACKAGE
from app.web.bundles.older_styles import with_twins
from app.web.bundles.script_joining import join_modules
from app.web.bundles.script_parsing import parse_module

STATIC = PACKAGE / "static"
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".woff2": "font/woff2", ".svg": "image/svg+xml"}
MOST_FILES = 20
# Sets a joined module apart from a plain script of the same name.
MODULES = "modules/"

_STYLES = re.compile(r'(?:<link rel="stylesheet" href="/static/[\w/.-]+\.css">\s*)+')
_MODULE = re.compile(r'<script src="/static/([\w/.-]+\.js)" type="module"></script>\s*')
_CSS_COMMENT_OR_INDENT = re.compile(r"^[ \t]*(?:/\*[^*]*\*/\n)?", re.MULTILINE)
_CSS_URL = re.compile(r'url\("(\.[\w/.-]+)"\)')


@dataclass(frozen=True, slots=True)
class Asset:
    content: bytes
    media_type: str
    version: str


@cachetools.func.lru_cache(128)
def asset(name: str) -> Asset:
    """`name` is a file under /static, or several style sheets, plain scripts or modules with commas between them."""
    files = name.removeprefix(MODULES).split(",")
    kinds = {posixpath.splitext(file)[1] for file in files}
    if len(files) > MOST_FILES or len(kinds) > 1 or not _files().issuperset(files):
        raise NotFoundError("no_such_page")
    (kind,) = kinds
    if name.startswith(MODULES) and kind == ".js" and (joined := join_modules(files, _text)):
        content = joined.encode()
    elif name.startswith(MODULES) or (len(files) > 1 and kind not in (".css", ".js")):
        raise NotFoundError("no_such_page")
    elif kind == ".css":
        content = "".join(map(_style_sheet, files)).encode()
    else:
        content = b"".join((STATIC / file).read_bytes() for file in files)
    return Asset(content, MEDIA_TYPES[kind], hashlib.blake2b(content, digest_size=6).hexdigest())


def asset_url(name: str) -> str:
    return f"/assets/{asset(name).version}/{name}"


@cache
def joining_script(name: str = "js/by-link.js") -> Markup:
    """It stands in its page, because a slow phone would spend a second fetching it."""
    return as_rendered(parse_module(asset(name).content.decode()).code)


def joining_script_hash(name: str = "js/by-link.js") -> str:
    return policy_hash(joining_script(name))


def as_rendered(text: str) -> Markup:
    """Rendering strips indents, and a hash must be that of what is sent."""
    return Markup("\n".join(filter(None, map(str.strip, text.splitlines()))))


def policy_hash(inline: Markup) -> str:
    """As the content security policy names it."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


@cachetools.func.lru_cache(128)
def packed(head: str, *, with_modules: bool = False, ahead: bool = False) -> Markup:
    """Joins each run of style sheets, and if asked all modules. With `ahead` they are fetched for the next page."""

    def styles(run: re.Match[str]) -> str:
        url = asset_url(",".join(re.findall(r'href="/static/(.+?)"', run[0])))
        return f'<link rel="preload" as="style" href="{url}">' if ahead else f'<link rel="stylesheet" href="{url}">'

    modules = _MODULE.findall(head)
    script = ""
    if with_modules and join_modules(modules, _text):
        url = asset_url(MODULES + ",".join(modules))
        script = f'<link rel="modulepreload" href="{url}">' if ahead else f'<script src="{url}" type="module"></script>'
    if script or ahead:
        head = _MODULE.sub("", head)
    return Markup(_STYLES.sub(styles, str(head)) + script)


@cachetools.func.lru_cache(None)
def _files() -> frozenset[str]:
    return frozenset(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)


def _text(file: str) -> str | None:
    return (STATIC / file).read_text("utf-8") if file in _files() else None


def _style_sheet(file: str) -> str:
    def moved(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(file), link[1]))
        is_asset = target in _files() and not target.endswith(".css")
        return f'url("{asset_url(target) if is_asset else "/static/" + target}")'

    return with_twins(_CSS_URL.sub(moved, _CSS_COMMENT_OR_INDENT.sub("", _text(file) or "")))
