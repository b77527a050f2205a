"""Rosters as people save or paste them: a row per player, a column per team, or a plain list of names."""

from app.reading import decode_text
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.rosters.layouts import Roster, find_headings, roster_of
from app.services.rosters.rows import Row, ways_to_split
from app.services.rosters.workbooks import sheets_of

MAX_BYTES = 2_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_roster(raw: bytes) -> Roster:
    """The format is told by the content, whatever the file is called."""
    if len(raw) > MAX_BYTES:
        raise TooLargeError("roster_too_large")
    if raw.startswith(b"PK\x03\x04"):
        return _from_sheets(sheets_of(raw))
    if raw.startswith((_OLD_EXCEL, b"%PDF", b"{\\rtf")):
        raise InvalidError("roster_format")
    return parse_roster(_decode(raw))


def parse_roster(text: str) -> Roster:
    if len(text) > MAX_BYTES:
        raise TooLargeError("roster_too_large")
    ways = ways_to_split(text)
    # Known headings settle which separator it is. Otherwise it is the one that splits the most rows.
    return roster_of(max(ways, key=lambda rows: (find_headings(rows) is not None, sum(row.width > 1 for row in rows))))


def _decode(raw: bytes) -> str:
    if b"\0" in raw and not raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        # UTF-16 without its mark: Latin letters have their zero byte second in the little-endian kind.
        raw = (b"\xff\xfe" if raw[1::2].count(0) > raw[::2].count(0) else b"\xfe\xff") + raw
        if b"\n\0" not in raw and b"\0\n" not in raw:
            raise InvalidError("roster_format")
    try:
        text = decode_text(raw)
    except InvalidError:
        raise InvalidError("roster_format") from None
    if any(letter < " " and letter not in "\t\n\r\v\f\x1a" for letter in text):
        raise InvalidError("roster_format")
    return text


def _from_sheets(sheets: dict[str, list[Row]]) -> Roster:
    """Sheets of notes or sums beside the roster are passed over. Two rosters are one too many."""
    candidates = {name: rows for name, rows in sheets.items() if find_headings(rows)} or sheets
    rosters: dict[str, Roster] = {}
    faults = []
    for name, rows in candidates.items():
        try:
            rosters[name] = roster_of(rows)
        except RefusalError as fault:
            faults.append(fault.inside("in_sheet", name=name) if len(sheets) > 1 else fault)
    with_teams = {name: roster for name, roster in rosters.items() if roster.teams}
    if faults and (not with_teams or candidates is not sheets):
        raise faults[0]
    found = with_teams or rosters
    if len(found) > 1:
        first, second, *_ = found
        raise InvalidError("roster_two_sheets", first=first, second=second)
    return next(iter(found.values())) if found else roster_of([])
