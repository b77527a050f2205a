"""Guesses the columns of a table that has headings."""

from collections import Counter

from app.refusals import InvalidError, RefusalError
from app.services.rosters.cells import names_in
from app.services.rosters.headings import fold, is_number, is_remark, is_total, is_wordy
from app.services.rosters.meanings import Meaning, is_numbered, is_of_several, is_plain, meaning, name_rank, team_rank
from app.services.rosters.rows import Row
from app.services.rosters.table import Role, Table

PEOPLE = (Meaning.NAME, Meaning.NICKNAME, Meaning.SURNAME, Meaning.CAPTAIN)
MOST_TEAMS = 8
# Headings are looked for only this far down.
TOP_ROWS = 30
_TICKS = {
    "ano",
    "ne",
    "a",
    "n",
    "x",
    "yes",
    "no",
    "y",
    "true",
    "false",
    "pravda",
    "nepravda",
    "k",
    "c",
    "kapitan",
    "captain",
    "",
}


def headed(row: Row, *meanings: Meaning) -> list[int]:
    return [column for column, text in row.cells.items() if meaning(text) in meanings]


def find_headings(rows: list[Row]) -> Row | None:
    """The row that names both the teams' column and the players'. A title may speak of both, but says less."""
    found = [row for row in rows[:TOP_ROWS] if headed(row, Meaning.TEAM) and headed(row, *PEOPLE)]
    return next((row for row in found if any(map(is_plain, row.texts))), found[0] if found else None)


def list_headings(rows: list[Row]) -> Row | None:
    """Headings with no teams. A lone "Players" above a wider table is only its title."""
    for index, row in enumerate(rows[:TOP_ROWS]):
        people, below = headed(row, *PEOPLE), rows[index + 1 :]
        is_sure = any(is_plain(row.cells[column]) for column in people) or (people and headed(row, Meaning.OTHER))
        is_wide_enough = all(
            column in row.cells or not is_wordy(text) for each in below for column, text in each.cells.items()
        )
        if (
            is_sure
            and (is_wide_enough or len(row.cells) > 1)
            and not (len(row.cells) == 1 and below and _is_heading(below[0], row))
        ):
            return row
    return None


def looks_like_teams(texts: list[str]) -> bool:
    """Names hardly repeat, and teams do."""
    return len(texts) > 2 and len(set(texts)) <= min(MOST_TEAMS, len(texts) / 2)


def headed_table(rows: list[Row], headings: Row) -> Table:
    below = rows[next(index for index, row in enumerate(rows) if row is headings) + 1 :]
    body = [row for row in below if not _is_heading(row, headings) and not is_total(row) and not is_remark(row)]
    teams, team_doubt = _team_column(headings, body)
    roles, name_doubt = _name_columns(headings, body, teams)
    doubt = team_doubt or name_doubt
    if teams is not None:
        body = [row for row in body if not is_total(row.within({teams, *roles}))]
        body = _without_bare_counts(body, teams, roles)
        doubt = doubt or _leaders_beside(headings, body, teams) or _answered_twice(body, teams, roles)
        roles[teams] = Role.TEAM
    return Table.of(rows, roles, body, doubt)


def _is_heading(row: Row, headings: Row) -> bool:
    """The same again on a second page, or in another language."""
    plain = sum(map(is_plain, row.texts))
    return list(map(fold, row.texts)) == list(map(fold, headings.texts)) or plain > 1 or plain == len(row.cells)


def _texts(body: list[Row], column: int) -> list[str]:
    return [row.cells[column] for row in body if column in row.cells]


def _worded(columns: list[int], body: list[Row]) -> list[int]:
    """Of columns with a fitting heading, some may hold only numbers or nothing."""
    return [column for column in columns if any(map(is_wordy, _texts(body, column)))]


def _two_columns(headings: Row, columns: list[int]) -> RefusalError | None:
    if len(columns) < 2:
        return None
    first, second = (headings.cells[column][:100] for column in columns[:2])
    return headings.blamed(InvalidError("roster_two_columns", first=first, second=second))


def _team_column(headings: Row, body: list[Row]) -> tuple[int | None, RefusalError | None]:
    if columns := headed(headings, Meaning.TEAM):
        # One that is the same for everybody is the troop, whatever it is called.
        columns = (
            [each for each in columns if len(set(_texts(body, each))) > 1]
            or [each for each in columns if _texts(body, each)]
            or columns[:1]
        )
        best = min(team_rank(headings.cells[column]) for column in columns)
        columns = [column for column in columns if team_rank(headings.cells[column]) == best]
        columns = _worded(columns, body) or columns[:1]
        return columns[0], _two_columns(headings, columns)
    for column in _worded([column for column, text in headings.cells.items() if meaning(text) is None], body):
        if (
            looks_like_teams(texts := _texts(body, column))
            and len(set(texts)) > 1
            and not set(map(fold, texts)) <= _TICKS
        ):
            return column, headings.blamed(InvalidError("roster_maybe_teams", name=headings.cells[column][:100]))
    return None, None


def _name_columns(headings: Row, body: list[Row], teams: int | None) -> tuple[dict[int, Role], RefusalError | None]:
    titles = headings.cells
    names, nicknames = (_worded(headed(headings, each), body) for each in (Meaning.NAME, Meaning.NICKNAME))
    captains = [
        each
        for each in _worded(headed(headings, Meaning.CAPTAIN), body)
        if not set(map(fold, _texts(body, each))) <= _TICKS
    ]
    doubt = None
    if any(is_numbered(titles[column]) or is_of_several(titles[column]) for column in names):
        names = [column for column in names if is_numbered(titles[column]) or is_of_several(titles[column])]
    elif len({fold(titles[column]) for column in names}) > 1:
        best = min(name_rank(titles[column]) for column in names)
        names = [column for column in names if name_rank(titles[column]) == best]
        names, doubt = names[:1], _two_columns(headings, names)
    if not names and (len(nicknames) < 2 or not captains):
        names = _worded(headed(headings, Meaning.SURNAME), body)[:1]
    if not (names or nicknames or captains):
        names = headed(headings, *PEOPLE)[:1]
    roles = dict.fromkeys(captains, Role.CAPTAIN) | dict.fromkeys(nicknames, Role.NICKNAME)
    is_row_a_team = teams is not None and len(set(_texts(body, teams))) == len(body)
    for column in names or nicknames:
        most = max((len(names_in(row, column)) for row in body), default=0)
        is_several = is_of_several(titles[column])
        is_list = (most > 2 and (is_several or is_row_a_team)) or (
            most > 1 and is_row_a_team and (is_several or bool(captains))
        )
        roles[column] = Role.NAMES if is_list else Role.NAME
    # One heading over all of a team's players, each in a cell of their own.
    last = max(roles, default=0)
    if is_row_a_team and (is_of_several(titles.get(last, "")) or is_numbered(titles.get(last, ""))):
        end = min((column for column in titles if column > last), default=max(row.width for row in (headings, *body)))
        roles |= dict.fromkeys(_worded(list(range(last + 1, end)), body), Role.NAME)
    return roles, doubt


def _without_bare_counts(body: list[Row], teams: int, roles: dict[int, Role]) -> list[Row]:
    """A subtotal with no word for it: a number in place of a name, which is how many stand above."""
    kept: list[Row] = []
    sizes: Counter[str] = Counter()
    team = ""
    for row in body:
        texts = [row.cells[column] for column in roles if column in row.cells]
        is_count = len(texts) == 1 and is_number(texts[0]) and kept and row.cells.get(teams, team) == team
        if not (is_count and texts[0] in (str(sizes[team]), str(len(kept)))):
            team = row.cells.get(teams, team)
            sizes[team] += bool(texts)
            kept.append(row)
    return kept


def _leaders_beside(headings: Row, body: list[Row], teams: int) -> RefusalError | None:
    """Beside a whole team, "vedoucí" is an adult to some and a captain to others."""
    columns = _worded([column for column, text in headings.cells.items() if fold(text) == "vedouci"], body)
    if columns and not headed(headings, Meaning.CAPTAIN) and len(set(_texts(body, teams))) == len(body):
        return headings.blamed(InvalidError("roster_maybe_players", name=headings.cells[columns[0]]))
    return None


def _answered_twice(body: list[Row], teams: int, roles: dict[int, Role]) -> RefusalError | None:
    """A form that was sent again, perhaps with a correction."""
    columns = [column for column, role in roles.items() if role in (Role.NAME, Role.NAMES)]
    if len(columns) < 2 and Role.NAMES not in roles.values():
        return None
    seen: set[tuple[str, str]] = set()
    for row in (row for row in body if not row.is_hidden and teams in row.cells):
        own = {(fold(row.cells[teams]), name) for column in columns for name in names_in(row, column)}
        if own & seen:
            return row.blamed(InvalidError("roster_team_again", name=row.cells[teams][:100]))
        seen |= own
    return None
