"""The words of a printed page: how many there are, and that in Czech no line ends in one of a single letter."""

import re
from html import unescape

_TEXT = re.compile(r">[^<]+")
_SHORT_WORD = re.compile(r"(?<![^\s>(])([aikosuvzAIKOSUVZ]) ")


def tie_short_words(html: str) -> str:
    return _TEXT.sub(lambda text: _SHORT_WORD.sub("\\1\N{NO-BREAK SPACE}", text[0]), html)


def count_words(html: str) -> int:
    """Numbers count too."""
    return sum(len(re.findall(r"\S*\w\S*", unescape(text[1:]))) for text in _TEXT.findall(html))
