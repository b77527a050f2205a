"""The rows of an XLSX file."""

import re
import warnings
from collections import defaultdict
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.rosters.rows import MAX_COLUMNS, MAX_ROWS, Row

MAX_UNPACKED = 5_000_000
MAX_SHEETS = 20
MAX_SPANNED_CELLS = 100_000
MAX_ELEMENTS = 100_000
_LISTED_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_SHEET = re.compile(rb"<(?:\w+:)?(?:work|chart|dialog|macro)sheet[\s>]")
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
    """openpyxl unpacks everything, and makes an object for each element, and each cell of a merged or linked range."""
    from openpyxl.utils.cell import range_boundaries

    with ZipFile(BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLargeError("roster_too_large")
        unpacked = b"".join(archive.read(member) for member in archive.infolist())
    if unpacked.count(b"<") - unpacked.count(b"</") > MAX_ELEMENTS:
        raise TooLargeError("roster_too_large")
    listed = len(_LISTED_SHEET.findall(unpacked))
    if listed > MAX_SHEETS:
        raise TooLargeError("roster_many_sheets", limit=MAX_SHEETS)
    # One part that is listed many times would be read as often.
    if listed > len(_SHEET.findall(unpacked)):
        raise InvalidError("roster_format")
    spanned = 0
    for span in _SPAN.findall(unpacked):
        left, top, right, bottom = (each or 1 for each in range_boundaries(span.decode()))
        spanned += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if spanned > MAX_SPANNED_CELLS:
        raise TooLargeError("roster_too_large")


def _read(raw: bytes) -> dict[str, list[Row]]:
    # Imported here because it is slow to load, and most runs read no workbook.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(BytesIO(raw), data_only=True, keep_links=False)
    sheets = {sheet.title: _rows(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(sheet: Any) -> list[Row]:
    hidden = [(each.min, each.max) for each in sheet.column_dimensions.values() if each.hidden]
    table: dict[int, dict[int, str]] = defaultdict(dict)
    # Formatting can stretch a sheet to a million rows, and openpyxl's public ways make every cell up to there.
    for (number, column), cell in sheet._cells.items():
        if text := _text(cell.value):
            if number > MAX_ROWS or column > MAX_COLUMNS:
                raise TooLargeError("roster_too_large")
            table[number][column] = text
    # A team's name that is merged down beside its players belongs to each of them.
    for merged in sheet.merged_cells.ranges:
        if merged.min_col == merged.max_col and (text := table[merged.min_row].get(merged.min_col, "")):
            for number in range(merged.min_row, min(merged.max_row, MAX_ROWS) + 1):
                table[number][merged.min_col] = text
    shown = [
        column for column in range(1, MAX_COLUMNS + 1) if not any(a <= column <= b for a, b in hidden[:MAX_COLUMNS])
    ]
    rows = []
    for number, cells in sorted(table.items()):
        last = max(cells, default=0)
        row = Row.of(number, (cells.get(column, "") for column in shown if column <= last))
        if row.cells:
            size = sheet.row_dimensions[number]
            rows.append(replace(row, is_hidden=size.hidden or size.height == 0))
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
