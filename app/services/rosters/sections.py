"""Teams that each have a list of their own, as one table with a column for the team."""

import re
from dataclasses import replace
from itertools import pairwise

from app.refusals import InvalidError
from app.services.rosters.headed import PEOPLE, TOP_ROWS, headed, headed_table
from app.services.rosters.headings import is_remark, is_total, is_wordy, sounds_like_team
from app.services.rosters.meanings import Meaning, is_plain, meaning
from app.services.rosters.rows import Row
from app.services.rosters.table import Role, Table

_LABEL = re.compile(
    r"^(\d{1,2}[.)] |[-–•*] |(tým|team|družina|družstvo|patrol) ?: (?=\w))| \(\d+[^()]*\)$", re.IGNORECASE
)
_OPENS_BLOCK = re.compile(r":$|^(tým|team|družina|družstvo|patrol) ?: [^,]+$", re.IGNORECASE)


def team_label(text: str) -> str:
    """Without what is written round it: "1. Wolves (8):"."""
    return _LABEL.sub("", text.rstrip(": ")) or text


def stacked(sections: list[tuple[str, Table]]) -> Table:
    """Columns that play the same part come under each other, wherever each list had them."""
    rows: list[Row] = []
    body: list[Row] = []
    places: dict[tuple[Role | None, int], int] = {(Role.TEAM, 0): 0}
    for team, table in sections:
        moved: dict[int, int] = {}
        for column in sorted({column for row in table.rows for column in row.cells}):
            role = table.roles.get(column)
            earlier = sum(table.roles.get(other) is role for other in moved)
            moved[column] = places.setdefault((role, earlier), len(places))
        for index, row in enumerate(table.rows):
            cells = {0: team} if index in table.body and team else {}
            cells |= {moved[column]: text for column, text in row.cells.items()}
            lines = {moved[column]: each for column, each in row.lines.items()}
            rows.append(replace(row, cells=dict(sorted(cells.items())), lines=lines))
            body += rows[-1:] if index in table.body else []
    roles = {column: role for (role, _), column in places.items() if role}
    return Table.of(rows, roles, body, next((table.doubt for _, table in sections if table.doubt), None))


def side_by_side(rows: list[Row]) -> Table | None:
    """Teams' names in one row, and under each the same headings."""
    for index, (teams, headings) in enumerate(pairwise(rows[:TOP_ROWS])):
        people = headed(headings, *PEOPLE)
        if len(people) < 2 or headed(teams, *PEOPLE) or not all(is_plain(headings.cells[each]) for each in people):
            continue
        # A name that is merged across its columns may be written in each.
        starts = [
            column
            for column, text in teams.cells.items()
            if text != teams.cells.get(column - 1) and meaning(text) is not Meaning.OTHER
        ]
        starts = [column for column in starts if column >= people[0] or not is_plain(teams.cells[column])]
        spans = [range(start, end) for start, end in pairwise([*starts, max(headings.cells) + 1])]
        spans = [span for span in spans if any(column in span for column in people)]
        kinds = {frozenset(meaning(headings.cells[column]) for column in people if column in span) for span in spans}
        if len(spans) > 1 and (len(kinds) == 1 or all(sounds_like_team(teams.cells[span.start]) for span in spans)):
            body = [row for row in rows[index + 1 :] if not is_total(row)]
            parts = [[part for row in body if (part := row.within(span)).cells] for span in spans]
            names = (team_label(teams.cells[span.start]) for span in spans)
            return stacked([(name, _counted_out(part)) for name, part in zip(names, parts, strict=True)])
    return None


def _counted_out(rows: list[Row]) -> Table:
    """Lines that are numbered but not filled in, and a closing count, are nobody."""
    return headed_table([row for row in rows if any(map(is_wordy, row.texts))], rows[0])


def under_headings(rows: list[Row]) -> Table | None:
    """A team's name, headings, its players; and so on down the page."""
    starts = [
        index
        for index, (title, headings) in enumerate(pairwise(rows))
        if len(title.cells) == 1
        and not is_plain(title.texts[0])
        and any(is_plain(headings.cells[each]) for each in headed(headings, *PEOPLE))
    ]
    if len(starts) < 2 or len({rows[start].texts[0] for start in starts}) < len(starts):
        return None
    parts = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    tables = [(team_label(part[0].texts[0]), headed_table(part, part[1])) for part in parts]
    return None if any(table.columns(Role.TEAM) for _, table in tables) else stacked(tables)


def blocks(rows: list[Row]) -> Table | None:
    """A list in which each team begins with a line such as "Red:", or after a gap."""
    lines = [replace(row, cells={0: text}) for row in rows for text in row.texts if is_wordy(text)]
    starts = [index for index, line in enumerate(lines) if _OPENS_BLOCK.search(line.texts[0])]
    starts = [start for start in starts if start + 1 not in starts and not is_total(lines[start])]
    doubt = None
    if len(starts) < 2:
        gaps = [index for index, line in enumerate(lines) if not index or line.number > lines[index - 1].number + 1]
        spans = list(pairwise([*gaps, len(lines)]))
        starts = [start for start, end in spans if end - start > 1 and not is_remark(lines[start])]
        # Under a heading such as "Name", a gap begins no team.
        if starts and is_plain(lines[starts[0]].texts[0]) and headed(lines[starts[0]], *PEOPLE):
            return None
        if len(starts) < 2 or any(
            end - start == 1 and start > starts[0] and _is_child(lines[start]) for start, end in spans
        ):
            return None
        if not all(sounds_like_team(team_label(lines[start].texts[0])) for start in starts):
            doubt = lines[starts[0]].blamed(InvalidError("roster_maybe_team", name=lines[starts[0]].texts[0][:100]))
    role = Role.NAMES if any(line.texts[0].count(",") > 1 for line in lines[starts[0] :]) else Role.NAME
    parts = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    tables = [
        (team_label(part[0].texts[0]), Table.of(part, {0: role}, list(filter(_is_child, part[1:])))) for part in parts
    ]
    return replace(stacked([("", Table.of(lines[: starts[0]], {0: role}, [])), *tables]), doubt=doubt)


def _is_child(line: Row) -> bool:
    return not (is_total(line) or is_remark(line) or is_plain(line.texts[0]))
