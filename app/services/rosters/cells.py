"""The names in one cell."""

import re

from app.reading import SHORT_NAME_LENGTH
from app.refusals import InvalidError
from app.services.rosters.headings import is_date
from app.services.rosters.rows import Row

_NUMBERING = re.compile(r"^(\d{1,3}[.)]|[-–•*]) ")
_CAPTAINS_MARK = re.compile(r" \((kapitán(ka)?|captain|kap\.|C|K)\)$", re.IGNORECASE)
# What is left of a letter that was once saved, or read, in the wrong encoding.
_GARBLED = re.compile(r"\ufffd|[A-Za-z][а-џ][a-z]|[©®¹¾±¶¤¦§¨╣-╬][a-zá-ž]|[ÃÅĂĹ][¡-¿ˇ˝™]")
_FORMULA_ERROR = re.compile(r"#(N/A|[A-ZÁ-Ž_/0]+[!?])")


def names_in(row: Row, column: int) -> list[str]:
    """Commas part them only where nothing stronger does, so "Novák, Jan; Malá, Eva" are two."""
    parts = [part for line in row.lines.get(column, [row.cells.get(column, "")]) for part in re.split("[;|]", line)]
    is_wrapped = column in row.lines and ";" not in row.cells[column] and not all("," in part for part in parts if part)
    if len(parts) == 1 or is_wrapped or any(part.count(",") > 1 or part.endswith(",") for part in parts):
        parts = [name for part in parts for name in re.split(r"[,/]| (?:a|and|&|\+) ", part)]
    names = [part.strip() for part in parts if part.strip(" .")]
    # The full stop of a sentence, and not of an initial.
    return [re.sub(r"(?<=\w{3})\.$", "", name) for name in names]


def child_name(row: Row, text: str) -> str:
    if is_date(text) or re.fullmatch(r"\S+@\S+\.\w+|\+?[\d ]{9,}", text):
        raise row.blamed(InvalidError("roster_not_a_name", name=text[:100]))
    return checked_name(row, _CAPTAINS_MARK.sub("", _NUMBERING.sub("", text)))


def checked_name(row: Row, text: str) -> str:
    if len(text) > SHORT_NAME_LENGTH:
        raise row.blamed(InvalidError("name_too_long", name=text[:100], limit=SHORT_NAME_LENGTH))
    if _FORMULA_ERROR.fullmatch(text) or _GARBLED.search(text):
        raise row.blamed(InvalidError("roster_damaged_name", name=text))
    return text
