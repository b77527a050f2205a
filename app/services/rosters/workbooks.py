"""The rows of an XLSX file."""

import re
import warnings
from io import BytesIO
from zipfile import ZipFile

from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.rosters.rows import MAX_COLUMNS, MAX_ROWS, Row

MAX_UNPACKED = 5_000_000
MAX_SHEETS = 20
MAX_SPANNED_CELLS = 100_000
_SPAN = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")


def sheets_of(raw: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything."""
    try:
        _check_size(raw)
        return _read(raw)
    except RefusalError:
        raise
    except Exception as error:
        # A damaged file fails in the zip, the XML or the workbook, each with exceptions of its own.
        raise InvalidError("roster_format") from error


def _check_size(raw: bytes) -> None:
    """openpyxl unpacks everything, and makes an object for each cell of a merged or linked range."""
    from openpyxl.utils.cell import range_boundaries

    with ZipFile(BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLargeError("roster_too_large")
        spans = [span for member in archive.infolist() for span in _SPAN.findall(archive.read(member))]
    spanned = 0
    for span in spans:
        left, top, right, bottom = (each or 1 for each in range_boundaries(span.decode()))
        spanned += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if spanned > MAX_SPANNED_CELLS:
        raise TooLargeError("roster_too_large")


def _read(raw: bytes) -> dict[str, list[Row]]:
    # Imported here because it is slow to load, and most runs read no workbook.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(BytesIO(raw), data_only=True, keep_links=False)
    sheets = {}
    for sheet in [each for each in workbook.worksheets if each.sheet_state == "visible"][:MAX_SHEETS]:
        # Formatting can make a sheet a million empty rows long, so only its top is read.
        last_row, last_column = min(sheet.max_row, MAX_ROWS + 1), min(sheet.max_column, MAX_COLUMNS)
        table = [list(map(_text, row)) for row in sheet.iter_rows(1, last_row, 1, last_column, values_only=True)]
        if any(map(any, table[MAX_ROWS:])):
            raise TooLargeError("roster_too_large")
        # A team's name that is merged down beside its players belongs to each of them.
        for merged in sheet.merged_cells.ranges:
            if merged.min_col == merged.max_col <= last_column:
                for values in table[merged.min_row : merged.max_row]:
                    values[merged.min_col - 1] = table[merged.min_row - 1][merged.min_col - 1]
        rows = [row for number, values in enumerate(table, 1) if any(values) and (row := Row.of(number, values)).cells]
        if rows:
            sheets[sheet.title] = rows
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
