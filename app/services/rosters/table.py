"""A table with the part that each column and row plays, whether that was guessed or said, and the roster in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.refusals import InvalidError, RefusalError
from app.services.rosters.cells import checked_name, child_name, names_in
from app.services.rosters.headings import fold, is_sum
from app.services.rosters.rows import Row

_NO_NICKNAME = {"nema", "nemam", "zadna", "zadnou", "bez", "ne", "none", "no", "n a", "x", "0"}


class Role(StrEnum):
    TEAM = "team"
    NAME = "name"
    NICKNAME = "nickname"
    # Several children in one cell.
    NAMES = "names"
    # A player who may be listed among the others too.
    CAPTAIN = "captain"
    # The team's name at the top, and its players below.
    WHOLE_TEAM = "whole_team"


@dataclass(frozen=True, slots=True)
class Roster:
    """Either teams with their players, or names that are in no team yet."""

    teams: dict[str, list[str]] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Table:
    """`body` and `taken` index `rows`. The body is all but headings and totals; a hidden row is in it, not taken."""

    rows: list[Row]
    roles: Mapping[int, Role]
    body: frozenset[int]
    taken: frozenset[int]
    # What to ask before the guess may be used.
    doubt: RefusalError | None = None

    @classmethod
    def of(
        cls, rows: list[Row], roles: Mapping[int, Role], body: list[Row], doubt: RefusalError | None = None
    ) -> "Table":
        wanted = set(map(id, body))
        indices = frozenset(index for index, row in enumerate(rows) if id(row) in wanted)
        return cls(rows, roles, indices, frozenset(index for index in indices if not rows[index].is_hidden), doubt)

    def as_told(self, roles: Mapping[int, Role], taken: frozenset[int]) -> "Table":
        taken &= frozenset(range(len(self.rows)))
        return Table(self.rows, roles, self.body | taken, taken)

    def columns(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    def roster(self) -> Roster:
        if self.doubt:
            raise self.doubt
        rows = [self.rows[index] for index in sorted(self.taken)]
        if not rows:
            raise InvalidError("roster_empty")
        if self.columns(Role.WHOLE_TEAM):
            if len(set(self.roles.values())) > 1:
                raise InvalidError("roster_mixed_roles")
            return Roster(_downwards(rows[0], rows[1:], self.columns(Role.WHOLE_TEAM)))
        if not set(self.roles.values()) - {Role.TEAM}:
            raise InvalidError("roster_choose_names")
        if len(self.columns(Role.TEAM)) > 1:
            raise InvalidError("roster_two_team_columns")
        if self.columns(Role.TEAM):
            roster = Roster(self._teams(self.columns(Role.TEAM)[0]))
        else:
            roster = Roster(names=self._players(rows))
        if not roster.teams and not roster.names:
            raise InvalidError("roster_empty")
        return roster

    def _teams(self, column: int) -> dict[str, list[str]]:
        members: dict[str, list[Row]] = {}
        spellings: dict[str, str] = {}
        is_named_once = self._is_named_once(column)
        for row, naming in self._with_naming_rows(column, is_named_once):
            if column not in naming.cells:
                if players := self._players([row]):
                    raise row.blamed(InvalidError("roster_no_team", name=players[0]))
                continue
            team = checked_name(naming, naming.cells[column].rstrip(": ") or ":")
            known = spellings.setdefault(fold(team) or team, team)
            if known.casefold() != team.casefold():
                raise row.blamed(InvalidError("roster_team_spelling", name=team, other=known))
            if row is naming and not self._players([row]) and not is_named_once:
                raise row.blamed(InvalidError("roster_no_player", name=team))
            members.setdefault(known, []).append(row)
        teams = {team: self._players(rows) for team, rows in members.items()}
        for team in (team for team, players in teams.items() if not players):
            raise members[team][0].blamed(InvalidError("roster_no_player", name=team))
        return teams

    def _is_named_once(self, column: int) -> bool:
        """Each team stands only beside its first player, or above it. One gap alone may be a slip."""
        teams = [self.rows[index].cells.get(column) for index in sorted(self.body)]
        named = [fold(team) or team for team in teams if team]
        return len(set(named)) == len(named) > 1 and teams.count(None) > 1

    def _with_naming_rows(self, column: int, is_named_once: bool) -> Iterator[tuple[Row, Row]]:
        """Each row that is taken, with the row that names its team, which may itself be left out."""
        naming = None
        for index in sorted(self.body):
            row = self.rows[index]
            if column in row.cells or not is_named_once or naming is None:
                naming = row
            if index in self.taken:
                yield row, naming

    def _players(self, rows: list[Row]) -> list[str]:
        nicknames = self._nickname_columns()
        columns = [column for column in self.columns(*set(Role) - {Role.TEAM}) if column not in nicknames.values()]
        columns.sort(key=lambda column: self.roles[column] is not Role.CAPTAIN)
        found: list[tuple[str, bool]] = []
        listed: set[str] = set()
        for row in rows:
            for column in columns:
                role, text = self.roles[column], row.cells.get(column, "")
                nickname = row.cells.get(nicknames.get(column, -1), "")
                if nickname and fold(nickname) not in _NO_NICKNAME:
                    texts = [nickname]
                else:
                    texts = names_in(row, column) if role is Role.NAMES else [text] if text else []
                names = [child_name(row, each) for each in texts]
                found += [(name, role is Role.CAPTAIN) for name in names]
                if role is not Role.CAPTAIN:
                    listed.update(each.casefold() for each in (text, *names))
        players = []
        for name, is_captain in found:
            if not (is_captain and name.casefold() in listed):
                players.append(name)
                listed.add(name.casefold())
        return players

    def _nickname_columns(self) -> dict[int, int]:
        """By the column of names that each stands in for. Any other is a column of names itself."""
        names, nicknames = self.columns(Role.NAME, Role.CAPTAIN), self.columns(Role.NICKNAME)
        if len(names) > len(nicknames) and len(self.columns(Role.NAME)) >= len(nicknames):
            names = self.columns(Role.NAME)
        if len(names) <= len(nicknames):
            return dict(zip(names, nicknames, strict=False)) if self.columns(Role.NAME) else {}
        return {min(names, key=lambda name: abs(name - nickname)): nickname for nickname in nicknames}


def _downwards(top: Row, rows: list[Row], columns: list[int]) -> dict[str, list[str]]:
    teams: dict[str, list[str]] = {}
    for column in columns:
        filled = [row for row in rows if column in row.cells and not is_sum(row.cells[column])]
        title = top.cells.get(column, "").rstrip(": ")
        if filled and not title:
            raise filled[0].blamed(InvalidError("roster_no_team", name=filled[0].cells[column][:100]))
        if title and not filled:
            raise top.blamed(InvalidError("roster_no_player", name=title[:100]))
        if any(title.casefold() == other.casefold() for other in teams):
            raise top.blamed(InvalidError("team_twice", name=title[:100]))
        if title:
            teams[checked_name(top, title)] = [child_name(row, row.cells[column]) for row in filled]
    if not teams:
        raise InvalidError("roster_empty")
    return teams
