"""The pages of docs/ as HTML. They keep their file names, so their links work here as in the repository."""

from dataclasses import dataclass
from pathlib import Path

import cachetools.func
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

from app.resources import shipped

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=3)


@dataclass(frozen=True, slots=True)
class ManualPage:
    title: str
    language: str
    # The anchor and the heading of each.
    sections: list[tuple[str, str]]
    html: Markup


@cachetools.func.lru_cache(None)
def manual_files() -> dict[str, Path]:
    """By their path within docs/. Nothing else is ever served from there."""
    folder = shipped("docs")
    found = [*folder.glob("*.md"), *folder.glob("images/*.png")]
    return {path.relative_to(folder).as_posix(): path for path in sorted(found)}


@cachetools.func.lru_cache(None)
def manual_page(name: str) -> ManualPage:
    tokens = _MARKDOWN.parse(manual_files()[name].read_text("utf-8"))
    headings = [
        (token.tag, str(token.attrGet("id")), tokens[place + 1].content)
        for place, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # On a phone they scroll sideways, which a keyboard must be able to do too.
    html = html.replace("<table>", '<table tabindex="0">').replace("<pre>", '<pre tabindex="0">')
    sections = [(anchor, text) for tag, anchor, text in headings if tag == "h2"]
    return ManualPage(headings[0][2], "cs" if name.endswith(".cs.md") else "en", sections, Markup(html))
