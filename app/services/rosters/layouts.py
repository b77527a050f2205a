"""Tells how a table lists its players. What could be read in two ways comes with a doubt, which names its row."""

from dataclasses import replace
from itertools import pairwise

from app.refusals import InvalidError
from app.services.rosters.cells import names_in
from app.services.rosters.headed import MOST_TEAMS, PEOPLE, find_headings, headed_table, list_headings, looks_like_teams
from app.services.rosters.headings import (
    COUNTER,
    NOTE,
    fold,
    has_name,
    is_remark,
    is_title,
    is_total,
    is_wordy,
    team_columns,
)
from app.services.rosters.meanings import is_plain, meaning
from app.services.rosters.rows import Row
from app.services.rosters.sections import blocks, side_by_side, under_headings
from app.services.rosters.table import Role, Roster, Table
from app.services.rosters.typed import team_on_each_line

__all__ = ["Roster", "find_headings", "roster_of", "table_of"]


def roster_of(rows: list[Row]) -> Roster:
    return table_of(rows).roster()


def table_of(rows: list[Row]) -> Table:
    if headings := find_headings(rows):
        return headed_table(rows, headings)
    if table := side_by_side(rows) or under_headings(rows) or team_on_each_line(rows):
        return table
    body = [row for row in rows if not is_total(row) and not is_remark(row)]
    is_list = all(sum(map(is_wordy, row.texts)) <= 1 for row in body)
    if is_list and (table := blocks(rows)):
        return table
    headings = list_headings(rows)
    if headings and not _labels(body):
        return headed_table(rows, headings)
    if len(body) == 1 and not team_columns(body[0]):
        return Table.of(rows, {column: Role.NAME for column, text in body[0].cells.items() if is_wordy(text)}, body)
    if is_list:
        return _plain_list(rows, body)
    # A short team's total stands beside a long team's players.
    return _unheaded(rows, [row for row in rows if not is_remark(row) and (has_name(row) or not is_total(row))])


def _plain_list(rows: list[Row], body: list[Row]) -> Table:
    # A first line that stands apart from an unbroken list is its title.
    is_apart = len(body) > 2 and body[1].number > body[0].number + 1 and body[2].number == body[1].number + 1
    is_label = len(body) > 1 and body[0].texts[-1].endswith(":")
    listed = [row for row in (body[1:] if is_apart or is_label else body) if any(map(is_wordy, row.texts))]
    roles = {column: Role.NAME for row in listed for column, text in row.cells.items() if is_wordy(text)}
    doubt = listed[0].blamed(InvalidError("roster_no_player_column")) if listed and team_columns(listed[0]) else None
    return Table.of(rows, roles, listed, doubt)


def _labels(body: list[Row]) -> bool:
    """Whether the first column only says what each row is: "Team", "Captain", "Player 1"."""
    wide = [row for row in body if len(row.cells) > 2 and 0 in row.cells]
    return len(wide) > 1 and all(meaning(row.cells[0]) in PEOPLE for row in wide[1:])


def _unheaded(rows: list[Row], body: list[Row]) -> Table:
    """A team in each column, or else in each row."""
    start = next(index for index, row in enumerate(body) if len(row.cells) > 1 and not is_title(row, body[index + 1 :]))
    top = body[start]
    below = [row for row in body[start + 1 :] if row.cells != top.cells and not all(map(is_plain, row.texts))]
    below = [row for row in below if any(map(is_wordy, row.texts))] or below
    texts = {
        column: [row.cells[column] for row in below if column in row.cells]
        for column in sorted({column for row in (top, *below) for column in row.cells})
    }
    columns = [column for column, own in texts.items() if not _is_beside(top.cells.get(column, ""), own)]
    if _labels(body[start:]) or (team_columns(top) == columns[:1] and columns and not texts[columns[0]]):
        columns = columns[1:]
    elif team_columns(top):
        roles = dict.fromkeys(columns, Role.NAME) | {team_columns(top)[0]: Role.TEAM}
        is_numbered = len(columns) > 2 and sum(map(is_wordy, top.texts)) == 1
        return Table.of(
            rows, roles, below, None if is_numbered else top.blamed(InvalidError("roster_no_player_column"))
        )
    table = Table.of(rows, dict.fromkeys(columns, Role.WHOLE_TEAM), [top, *below])
    if across := _across(table, [top, *below], columns):
        return across
    for column in (column for column in columns if column in top.cells and texts[column]):
        title, own = top.cells[column], texts[column]
        doubt = top.blamed(InvalidError("roster_not_a_team", name=title[:100]))
        if not any(map(is_wordy, own)):
            return replace(table, doubt=doubt)
        if title in own or looks_like_teams(own):
            roles = dict.fromkeys([other for other in columns if other != column][:1], Role.NAME) | {column: Role.TEAM}
            return Table.of(rows, roles, [top, *below] if title in own else below, doubt)
    return table


def _is_beside(title: str, texts: list[str]) -> bool:
    """Notes, or the lines' numbers."""
    return fold(title) in NOTE or (bool(texts) and not any(map(is_wordy, texts)) and fold(title) in COUNTER)


def _across(table: Table, body: list[Row], columns: list[int]) -> Table | None:
    """Each row is a team's name and then its players, which only the table's shape can tell."""
    if len(body) < 2 or len(columns) < 2 or not all(columns[0] in row.cells for row in body):
        return None
    first, second, *others = columns
    if len({row.cells[first] for row in body}) < len(body):
        return None
    if not others and any(len(names_in(row, second)) > 2 for row in body):
        return replace(table, roles={first: Role.TEAM, second: Role.NAMES})
    if len(columns) <= max(len(body), 3):
        return None
    across = replace(table, roles=dict.fromkeys(columns, Role.NAME) | {first: Role.TEAM})
    lengths = [len(row.cells) for row in body]
    # Read downwards, there would be too many teams, a gap in one, or one with nobody.
    if len(columns) > MOST_TEAMS or any(a < b for a, b in pairwise(lengths)) or lengths[0] > lengths[1]:
        return across
    return replace(across, doubt=body[0].blamed(InvalidError("roster_rows_or_columns"))) if len(columns) > 4 else None
