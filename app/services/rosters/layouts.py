"""Tells how a table lists its players, and reads them. What could be read in two ways is refused, with its row."""

import re
from dataclasses import dataclass, field

from app.reading import SHORT_NAME_LENGTH
from app.refusals import InvalidError, RefusalError
from app.services.rosters.headings import (
    COUNTER,
    NOTE,
    fold,
    is_number,
    is_title,
    is_total,
    player_columns,
    team_columns,
)
from app.services.rosters.rows import Row

_NUMBERING = re.compile(r"^(\d{1,3}[.)]|[-•*]) ")
_FORMULA_ERROR = re.compile(r"#(N/A|[A-ZÁ-Ž_/0]+[!?])")


@dataclass(frozen=True, slots=True)
class Roster:
    """Either teams with their players, or names that are in no team yet."""

    teams: dict[str, list[str]] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)


def find_headings(rows: list[Row]) -> Row | None:
    return next((row for row in rows if team_columns(row) and player_columns(row)), None)


def roster_of(rows: list[Row]) -> Roster:
    while rows and is_total(rows[-1]):
        rows = rows[:-1]
    if not rows:
        raise InvalidError("roster_empty")
    if headings := find_headings(rows):
        roster = _row_per_player(headings, _below(headings, rows))
    elif headings := _list_headings(rows):
        column = _only(player_columns(headings), headings, _below(headings, rows))
        roster = Roster(names=[_name(row, column) for row in _below(headings, rows) if column in row.cells])
    elif len(rows) == 1 and not team_columns(rows[0]):
        roster = Roster(names=[_name(rows[0], column) for column in rows[0].cells])
    elif all(sum(not is_number(text) for text in row.cells.values()) <= 1 for row in rows):
        roster = _blocks(rows) or _plain_list(rows)
    else:
        roster = _column_per_team(rows)
    if not roster.teams and not roster.names:
        raise InvalidError("roster_empty")
    return roster


def _row_per_player(headings: Row, rows: list[Row]) -> Roster:
    team_column = _only(team_columns(headings), headings, rows)
    player_column = _only(player_columns(headings), headings, rows)
    teams: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        team, player = row.cells.get(team_column), row.cells.get(player_column)
        if not (team or player) or find_headings([row]):
            continue
        if not team:
            raise _at(row, InvalidError("roster_no_team", name=str(player)[:100]))
        if not player:
            raise _at(row, InvalidError("roster_no_player", name=team[:100]))
        known = spellings.setdefault(fold(team) or team, _name(row, team_column))
        if known.casefold() != team.casefold():
            raise _at(row, InvalidError("roster_team_spelling", name=team[:100], other=known))
        teams.setdefault(known, []).append(_name(row, player_column))
    return Roster(teams)


def _list_headings(rows: list[Row]) -> Row | None:
    """A column of players without one of teams. A lone "Players" above a wider table is only its title."""
    for row in rows:
        if player_columns(row) and all(each.cells.keys() <= row.cells.keys() for each in _below(row, rows)):
            return row
        if len(row.cells) > 1:
            break
    return None


def _blocks(rows: list[Row]) -> Roster | None:
    """A list in which each team begins with a line such as "Red:"."""
    lines = [(row, column) for row in rows for column, text in row.cells.items() if not is_number(text)]
    heads = [row for row, column in lines if row.cells[column].endswith(":")]
    if len(heads) < 2:
        return None
    teams: dict[str, list[str]] = {}
    for row, column in lines:
        if row in heads:
            team = _name(row, column).rstrip(": ")
        elif row.number > heads[0].number:
            teams.setdefault(team, []).append(_NUMBERING.sub("", _name(row, column)))
    return Roster(teams)


def _plain_list(rows: list[Row]) -> Roster:
    # A first line that stands apart from an unbroken list is its title.
    is_apart = len(rows) > 2 and rows[1].number > rows[0].number + 1 and rows[2].number == rows[1].number + 1
    is_label = len(rows) > 1 and list(rows[0].cells.values())[-1].endswith(":")
    listed = rows[1:] if is_apart or is_label else rows
    if team_columns(listed[0]):
        raise _at(listed[0], InvalidError("roster_no_player_column"))
    names = [_name(row, column) for row in listed for column, text in row.cells.items() if not is_number(text)]
    return Roster(names=[_NUMBERING.sub("", name) for name in names])


def _column_per_team(rows: list[Row]) -> Roster:
    header = next(row for row in rows if len(row.cells) > 1 and not is_title(row, _below(row, rows)))
    if team_columns(header):
        raise _at(header, InvalidError("roster_no_player_column"))
    body = [row for row in _below(header, rows) if row.cells != header.cells]
    if len(body) > 1 and all(map(is_number, body[-1].cells.values())):
        body.pop()
    # "Red: Bobr, Liška" is a team in a row, which must not be read downwards.
    if body and all(":" in next(iter(row.cells.values())) for row in (header, body[0])):
        raise _at(header, InvalidError("roster_team_per_row"))
    teams: dict[str, list[str]] = {}
    for column in sorted({column for row in (header, *body) for column in row.cells}):
        filled = [row for row in body if column in row.cells]
        title, texts = header.cells.get(column, ""), [row.cells[column] for row in filled]
        is_numeric = bool(texts) and all(map(is_number, texts))
        if fold(title) in NOTE or (is_numeric and fold(title) in COUNTER):
            continue
        if not title:
            raise _at(filled[0], InvalidError("roster_no_team", name=texts[0][:100]))
        if not texts:
            raise _at(header, InvalidError("roster_no_player", name=title[:100]))
        # Names hardly repeat, and teams do: this is a row per player under headings that are not known.
        if is_numeric or title in texts or 2 * len(set(texts)) <= len(texts) > 2:
            raise _at(header, InvalidError("roster_not_a_team", name=title[:100]))
        if any(title.casefold() == other.casefold() for other in teams):
            raise _at(header, InvalidError("team_twice", name=title[:100]))
        teams[_name(header, column).rstrip(": ")] = [_name(row, column) for row in filled]
    return Roster(teams)


def _only(columns: list[int], headings: Row, rows: list[Row]) -> int:
    """Of two columns with a fitting heading, one may hold only numbers or nothing."""
    worded = [each for each in columns if any(not is_number(row.cells.get(each, "0")) for row in rows)] or columns[:1]
    if len(worded) > 1:
        first, second = (headings.cells[column] for column in worded[:2])
        raise _at(headings, InvalidError("roster_two_columns", first=first, second=second))
    return worded[0]


def _name(row: Row, column: int) -> str:
    text = row.cells[column]
    if len(text) > SHORT_NAME_LENGTH:
        raise _at(row, InvalidError("name_too_long", name=text[:100], limit=SHORT_NAME_LENGTH))
    if _FORMULA_ERROR.fullmatch(text) or "\N{REPLACEMENT CHARACTER}" in text:
        raise _at(row, InvalidError("roster_damaged_name", name=text))
    return text


def _below(row: Row, rows: list[Row]) -> list[Row]:
    return [each for each in rows if each.number > row.number]


def _at(row: Row, refusal: RefusalError) -> RefusalError:
    return refusal.inside("in_row", row=row.number)
