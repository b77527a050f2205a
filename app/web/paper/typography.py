"""In Czech print, no line ends in a word of one letter."""

import re

_TEXT = re.compile(r">[^<]+")
_SHORT_WORD = re.compile(r"(?<![^\s>(])([aikosuvzAIKOSUVZ]) ")


def tie_short_words(html: str) -> str:
    return _TEXT.sub(lambda text: _SHORT_WORD.sub("\\1\N{NO-BREAK SPACE}", text[0]), html)
