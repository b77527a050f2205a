"""Twins of the style rules that the oldest supported browsers would drop.

A twin stands right after its rule, inside `@supports not`, so a current browser never uses it.
"""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"(?<![^{}])([^{}]+)\{([^{}]*)\}")
_KEYFRAME_OR_AT_RULE = re.compile(r"from\b|to\b|[\d@]")
_DYNAMIC_HEIGHT = re.compile(r"(?<=\d)dvh\b")
_CONTAINER_LENGTH = re.compile(r"([\d.]+)cq(w|h|min|max)\b")
_SIMPLE_SELECTOR = re.compile(r":root|[.#]?[\w-]+|\[[^\]]+\]")
# About as much of the screen as the projector's stage takes.
_CONTAINER_SHARE = 0.75


def with_twins(css: str) -> str:
    """Each pass also twins the twins before it, since a browser may lack any of these."""
    for feature, older in (
        ("(height:1dvh)", _with_static_heights),
        ("(height:1cqh)", _with_screen_lengths),
        ("selector(:has(*))", _with_marks),
    ):
        css = _twinned(css, feature, older)
    return css


def _twinned(css: str, feature: str, older: Callable[[str, str], tuple[str, str]]) -> str:
    def with_twin(rule: re.Match[str]) -> str:
        parts = _COMMENT.sub("", rule[1]).strip(), rule[2]
        if _KEYFRAME_OR_AT_RULE.match(parts[0]) or (twin := older(*parts)) == parts:
            return rule[0]
        return f"{rule[0]}\n@supports not {feature}{{{twin[0]}{{{twin[1]}}}}}"

    return _RULE.sub(with_twin, css)


def _with_static_heights(selectors: str, declarations: str) -> tuple[str, str]:
    return selectors, _DYNAMIC_HEIGHT.sub("vh", declarations)


def _with_screen_lengths(selectors: str, declarations: str) -> tuple[str, str]:
    return selectors, _CONTAINER_LENGTH.sub(lambda at: f"{float(at[1]) * _CONTAINER_SHARE:g}v{at[2]}", declarations)


def _with_marks(selectors: str, declarations: str) -> tuple[str, str]:
    if ":has(" not in selectors:
        return selectors, declarations
    return ",".join(_marked(each.strip()) for each in _split(selectors, ",")), declarations


def _marked(selector: str) -> str:
    """js/older/has-marks.js keeps the marks. Until it has begun, a missing mark must not count as `:not(:has())`."""
    if ":has(" not in selector:
        return selector
    marked = " ".join(map(_marked_compound, _split(selector, " ")))
    if marked.startswith(":root"):
        return marked.replace(":root", ":root:where([data-marked])", 1)
    return f":where([data-marked]) {marked}"


def _marked_compound(compound: str) -> str:
    before, found, rest = compound.partition(":has(")
    if not found:
        return compound
    subject = _SIMPLE_SELECTOR.match(compound)
    content = next(_split(rest, ")"))
    mark = f"{quote(subject[0] if subject else '*', safe='')},{quote(content, safe='')}"
    # The second half matches nothing. It gives the twin its rule's specificity.
    stand_in = f':is(:where([data-has~="{mark}"]),:not(*):is({content.lstrip("+> ")}))'
    return _marked_compound(before + stand_in + rest[len(content) + 1 :])


def _split(text: str, separator: str) -> Iterator[str]:
    """Never inside brackets."""
    depth = start = 0
    for index, character in enumerate(text):
        if character == separator and depth == 0:
            yield text[start:index]
            start = index + 1
        depth += (character in "([") - (character in ")]")
    yield text[start:]
