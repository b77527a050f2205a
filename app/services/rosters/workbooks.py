"""The rows of an XLSX file.

`load_workbook` makes an object for every cell that a merge, a link or a comment claims to cover, which lets a few
kilobytes fill the memory. So openpyxl is given only the list of sheets, the shared strings and each row.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.rosters.rows import LONGEST_CELL, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row
from app.services.rosters.unpacking import MAX_UNPACKED as MAX_UNPACKED
from app.services.rosters.unpacking import unpacked

MAX_SHEETS = 20
MAX_SPANNED_CELLS = 100_000
MAX_LETTERS = 2_000_000
# Excel's own limit.
_LONGEST_FORMAT = 255
_STYLES = "xl/styles.xml"
_TRUE = ("1", "true")

Cells = dict[int, dict[int, str]]


def sheets_of(raw: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Workbook(raw).sheets()
    except RefusalError:
        raise
    except Exception as error:
        # A damaged file fails in the zip, the XML or the workbook, each with exceptions of its own.
        raise InvalidError("roster_format") from error


class _Workbook:
    def __init__(self, raw: bytes) -> None:
        # Imported here because it is slow to load, and most runs read no workbook.
        from openpyxl.reader.excel import ExcelReader

        self._reader: Any = ExcelReader(unpacked(raw), data_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_workbook()
        if len(self._reader.parser.sheets) > MAX_SHEETS:
            raise TooLargeError("roster_many_sheets", limit=MAX_SHEETS)
        self._reader.read_strings()
        self._formats = self._number_formats()
        self._spanned = self._lines = self._letters = 0

    def sheets(self) -> dict[str, list[Row]]:
        listed = list(self._reader.parser.find_sheets())
        # One part that is listed many times would be read as often.
        if len({part.target for _, part in listed}) < len(listed):
            raise InvalidError("roster_format")
        shown = ((sheet, part) for sheet, part in listed if sheet.state in (None, "visible"))
        sheets = {sheet.name: self._rows(self._part(part.target)) for sheet, part in shown}
        return {title: rows for title, rows in sheets.items() if rows}

    def _part(self, name: str) -> Element:
        return fromstring(self._reader.archive.read(name))

    def _number_formats(self) -> tuple[set[int], set[int]]:
        """Which styles make a number a date, and which a duration."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format

        styles = self._part(_STYLES) if _STYLES in self._reader.valid_files else Element("none")
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[own.get("numFmtId", "")] = own.get("formatCode", "")[:_LONGEST_FORMAT]
        used = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]

        def styles_with(is_of_kind: Callable[[str], bool]) -> set[int]:
            numbers = {number for number in codes.keys() & used if is_of_kind(codes[number])}
            return {index for index, number in enumerate(used) if number in numbers}

        return styles_with(is_date_format), styles_with(is_timedelta_format)

    def _rows(self, sheet: Element) -> list[Row]:
        table, hidden_rows = self._cells(sheet)
        for merged in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
            self._merge(table, merged.get("ref", ""))
        folded = [each for each in sheet.iterfind("{*}cols/{*}col") if each.get("hidden") in _TRUE][:MAX_COLUMNS]
        hidden = [(int(each.attrib["min"]), int(each.get("max", each.attrib["min"]))) for each in folded]
        shown = [column for column in range(1, MAX_COLUMNS + 1) if not any(a <= column <= b for a, b in hidden)]
        rows = []
        for number, cells in sorted(table.items()):
            self._count(list(cells.values()))
            last = max(cells, default=0)
            row = Row.of(number, (cells.get(column, "") for column in shown if column <= last))
            if row.cells:
                rows.append(replace(row, is_hidden=number in hidden_rows))
        return rows

    def _cells(self, sheet: Element) -> tuple[Cells, set[int]]:
        """The filled ones, and the numbers of the hidden rows."""
        from openpyxl.worksheet._reader import WorkSheetParser

        strings, epoch = self._reader.shared_strings, self._reader.wb.epoch
        parser: Any = WorkSheetParser("", strings, True, epoch, *self._formats)
        table: Cells = defaultdict(dict)
        hidden = set()
        for row in sheet.iterfind("{*}sheetData/{*}row"):
            number, cells = parser.parse_row(row)
            if row.get("hidden") in _TRUE or float(row.get("ht", 1)) == 0:
                hidden.add(number)
            for cell in cells:
                if text := _text(cell["value"]):
                    if not 0 < cell["row"] <= MAX_ROWS or cell["column"] > MAX_COLUMNS:
                        raise TooLargeError("roster_too_large")
                    table[cell["row"]][cell["column"]] = text
        return table, hidden

    def _merge(self, table: Cells, span: str) -> None:
        """Only its first cell shows. A team's name that is merged down beside its players belongs to each of them."""
        from openpyxl.utils.cell import range_boundaries

        left, top, right, bottom = (each or 1 for each in range_boundaries(span))
        rows, columns = range(top, min(bottom, MAX_ROWS) + 1), range(left, min(right, MAX_COLUMNS) + 1)
        self._spanned += len(rows) * max(len(columns), 1)
        if self._spanned > MAX_SPANNED_CELLS:
            raise TooLargeError("roster_too_large")
        text = table[top].get(left)
        for number in rows:
            for column in columns:
                table[number].pop(column, None)
            if text and (number == top or left == right):
                table[number][left] = text

    def _count(self, texts: list[str]) -> None:
        """A shared string costs the file once, and its reader each time."""
        self._lines += sum(len(text.splitlines()) for text in texts)
        self._letters += sum(map(len, texts))
        if self._lines > MAX_CELLS or self._letters > MAX_LETTERS:
            raise TooLargeError("roster_too_large")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)[:LONGEST_CELL]
