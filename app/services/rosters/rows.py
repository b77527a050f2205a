"""A table's rows, numbered as a spreadsheet shows them."""

import csv
import io
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace

from app.reading import tidy
from app.refusals import InvalidError, RefusalError, TooLargeError

MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_CELLS = 50_000
# More than the names of the largest team.
LONGEST_CELL = 1000
SEPARATORS = "\t;,|"
# A cell of nothing but these is a ruled line, or stands for nobody.
_FILLERS = "-–—_=`?. "
# Zero-width marks and soft hyphens come along with text that was copied from a page.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ \t;,]*(?=[\r\n])', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    # By column, from 0, without the empty ones.
    cells: dict[int, str]
    # How many cells were written, empty ones included.
    width: int
    # The lines of the cells that have several.
    lines: dict[int, list[str]] = field(default_factory=dict)
    is_hidden: bool = False
    # Named only in a workbook that has several.
    worksheet: str = ""

    @classmethod
    def of(cls, number: int, values: Iterable[str]) -> "Row":
        written = [value[:LONGEST_CELL] for value in values]
        cleaned = [clean(value) if value else "" for value in written]
        cells = {column: value for column, value in enumerate(cleaned) if value.strip(_FILLERS)}
        lines = {
            column: list(map(clean, written[column].splitlines()))
            for column in cells
            if "\n" in written[column].strip()
        }
        return cls(number, cells, len(cleaned), lines)

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())

    def within(self, columns: Container[int]) -> "Row":
        return replace(self, cells={column: text for column, text in self.cells.items() if column in columns})

    def blamed(self, refusal: RefusalError) -> RefusalError:
        refusal.inside("in_row", row=self.number)
        return refusal.inside("in_sheet", name=self.worksheet) if self.worksheet else refusal


def clean(text: str) -> str:
    return str(tidy(text.translate(_INVISIBLE)))


def ways_to_split(text: str) -> list[list[Row]]:
    """The filled rows, once for each separator that the text may have."""
    text = text.lstrip("\ufeff")
    hint = _EXCEL_HINT.match(text)
    if hint and hint[1] in SEPARATORS:
        return [_split(text[hint.end() :], hint[1])]
    return [_split(text, separator) for separator in SEPARATORS if separator in text] or [_split(text, "\t")]


def whole_lines(text: str) -> list[Row]:
    rows = [row for number, line in enumerate(text.splitlines(), 1) if line and (row := Row.of(number, [line])).cells]
    if len(rows) > MAX_ROWS:
        raise TooLargeError("roster_too_large")
    return rows


def _split(text: str, separator: str) -> list[Row]:
    # An end mark shows whether a quotation mark that was never closed has swallowed the rest.
    reader = csv.reader(io.StringIO(f"{text}\n\0", newline=""), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    filled = 0
    try:
        for number, values in enumerate(reader, 1):
            if values != ["\0"] and values and values[-1].endswith("\n\0"):
                raise InvalidError("roster_open_quote").inside("in_row", row=number)
            if any(values) and (row := Row.of(number, values[:MAX_COLUMNS])).cells:
                rows.append(row)
                filled += len(row.cells)
            if len(rows) > MAX_ROWS or filled > MAX_CELLS:
                raise TooLargeError("roster_too_large")
    except csv.Error as error:
        raise TooLargeError("roster_too_large") from error
    return rows
