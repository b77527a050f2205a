"""Finds the roster among a workbook's worksheets."""

import re
from dataclasses import replace

from app.refusals import InvalidError, RefusalError
from app.services.rosters.headed import find_headings, list_headings
from app.services.rosters.headings import fold
from app.services.rosters.layouts import table_of
from app.services.rosters.rows import Row
from app.services.rosters.sections import stacked, team_label
from app.services.rosters.table import Role, Roster, Table

_UNNAMED = re.compile(r"(list|sheet|harok|tabulka|table) ?\d*")
_BESIDE = re.compile(
    r"\b(pozn\w*|notes?|info\w*|pokyny|instructions|readme|souhrn|prehled|summary|program|pravidla|rules|kontakt\w*|contacts?|vedouci|leaders|vsichni|all)\b"
)


def tables_of(sheets: dict[str, list[Row]]) -> dict[str, Table]:
    if len(sheets) < 2:
        return {"": table_of(next(iter(sheets.values()), []))}
    tables = {name: table_of([replace(row, worksheet=name) for row in rows]) for name, rows in sheets.items()}
    return {"": _best_of(tables), **tables}


def _best_of(tables: dict[str, Table]) -> Table:
    """Worksheets of notes or sums are passed over. The others hold a team each, or else one holds them all."""
    tables = _without_troop(tables)
    # An overview may name just each team's captain.
    headed = {
        name: table
        for name, table in tables.items()
        if table.columns(Role.TEAM)
        and table.columns(Role.NAME, Role.NAMES, Role.NICKNAME)
        and find_headings(table.rows)
    }
    wanted = {name: table for name, table in tables.items() if not _BESIDE.search(fold(name))} or tables
    rosters = {name: _roster_if_sure(table) for name, table in (headed or wanted).items()}
    with_teams = {name: tables[name] for name, roster in rosters.items() if roster.teams}
    if headed:
        teams = [team for roster in rosters.values() for team in roster.teams]
        if len(headed) > 1 and len(set(teams)) == len(teams) == len(headed) == len(with_teams):
            return stacked([("", table) for table in headed.values()])
        faulty = {name: table for name, table in headed.items() if name not in with_teams and table.taken}
        return _only(faulty or with_teams or headed)
    lists = {
        name: table for name, table in wanted.items() if not table.columns(Role.TEAM, Role.WHOLE_TEAM) and table.taken
    }
    lists = {
        name: table for name, table in lists.items() if list_headings(table.rows) or not _UNNAMED.fullmatch(fold(name))
    } or lists
    if len(lists) > 1 and len(lists) > len(with_teams):
        sections = [_as_team(name, table) for name, table in lists.items()]
        if not any(_UNNAMED.fullmatch(fold(team)) for team, _ in sections):
            odd = next(
                (
                    name
                    for name in wanted
                    if name not in lists and wanted[name].taken and not _UNNAMED.fullmatch(fold(name))
                ),
                None,
            )
            table = stacked(sections)
            return replace(table, doubt=InvalidError("roster_odd_sheet", name=odd)) if odd else table
    return _only(with_teams or lists or wanted)


def _without_troop(tables: dict[str, Table]) -> dict[str, Table]:
    """A "team" that is one and the same on several named worksheets is what they all belong to."""
    teams = [
        _roster_if_sure(table).teams
        for name, table in tables.items()
        if table.columns(Role.TEAM) and not _UNNAMED.fullmatch(fold(name))
    ]
    if len(teams) < 2 or not all(len(each) == 1 and each.keys() == teams[0].keys() for each in teams):
        return tables
    return {
        name: replace(table, roles={column: role for column, role in table.roles.items() if role is not Role.TEAM})
        for name, table in tables.items()
    }


def _as_team(name: str, table: Table) -> tuple[str, Table]:
    """A worksheet is called after its team, which its first line may say again, or instead."""
    first = table.rows[0]
    title = team_label(first.texts[0])
    if (
        _UNNAMED.fullmatch(fold(name))
        and len(first.cells) == 1
        and 0 not in table.body
        and list_headings(table.rows) is not first
    ):
        return title, table
    if f" {fold(name)} " in f" {fold(title)} ":
        return name, replace(table, body=table.body - {0}, taken=table.taken - {0})
    return name, table


def _roster_if_sure(table: Table) -> Roster:
    try:
        return table.roster()
    except RefusalError:
        return Roster()


def _only(tables: dict[str, Table]) -> Table:
    first, *others = tables
    if others and not tables[first].doubt:
        return replace(tables[first], doubt=InvalidError("roster_two_sheets", first=first, second=others[0]))
    return tables[first]
