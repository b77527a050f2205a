"""Rosters as people save, export or paste them."""

from app.reading import decode_text
from app.refusals import InvalidError, TooLargeError
from app.services.rosters.headed import find_headings
from app.services.rosters.layouts import table_of
from app.services.rosters.rows import ways_to_split, whole_lines
from app.services.rosters.table import Roster, Table
from app.services.rosters.typed import has_commas_within_lines, team_on_each_line
from app.services.rosters.workbooks import sheets_of
from app.services.rosters.worksheets import tables_of

MAX_BYTES = 2_000_000


def read_roster(raw: bytes) -> Roster:
    """The format is told by the content, whatever the file is called."""
    return read_tables(raw)[""].roster()


def parse_roster(text: str) -> Roster:
    return parse_table(text).roster()


def read_tables(raw: bytes) -> dict[str, Table]:
    """The best guess under "", and where there are several worksheets, each under its name."""
    if len(raw) > MAX_BYTES:
        raise TooLargeError("roster_too_large")
    if raw.startswith(b"PK\x03\x04"):
        return tables_of(sheets_of(raw))
    try:
        text = decode_text(raw)
    except InvalidError:
        raise InvalidError("roster_format") from None
    if text.lstrip().lower().startswith(("{\\rtf", "<?xml", "<html", "<!doctype", "<table")):
        raise InvalidError("roster_format")
    return {"": parse_table(text)}


def parse_table(text: str) -> Table:
    if len(text) > MAX_BYTES:
        raise TooLargeError("roster_too_large")
    # Known headings settle which separator it is. Otherwise it is the one that splits the most rows.
    rows = max(
        ways_to_split(text), key=lambda rows: (find_headings(rows) is not None, sum(row.width > 1 for row in rows))
    )
    if find_headings(rows):
        return table_of(rows)
    lines = whole_lines(text.replace("\t", ", "))
    return team_on_each_line(lines) or table_of(lines if has_commas_within_lines(text, lines) else rows)
