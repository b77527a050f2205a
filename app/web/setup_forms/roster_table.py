"""A roster's table in the preview, where the organiser says what each column is and which rows count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fastapi import Request

from app.models.setup import Team
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.rosters import parse_table, read_tables
from app.services.rosters.headings import fold
from app.services.rosters.table import Role, Table
from app.services.rosters.unpacking import stated_size
from app.web.http.heavy_work import read_apart
from app.web.setup_forms.fields import Fields
from app.words.catalogue import N_

# Each row is a field of the form, of which a request may have a thousand.
MOST_ROWS = 800
ROLES = {
    Role.TEAM: N_("Team"),
    Role.NAME: N_("Child’s name"),
    Role.NICKNAME: N_("Nickname"),
    Role.NAMES: N_("Several names"),
    Role.CAPTAIN: N_("First player"),
    Role.WHOLE_TEAM: N_("A whole team"),
}


@dataclass(frozen=True)
class ShownTable:
    table: Table
    # "" is the best guess, which may be made of several.
    worksheet: str
    worksheets: list[str]
    is_told: bool

    @property
    def columns(self) -> list[int]:
        return sorted({column for row in self.table.rows for column in row.cells})


def shown_table(fields: Fields, request: Request | None = None) -> ShownTable:
    """The file or the pasted text comes with every request, so nothing of it is kept."""
    tables = _tables(fields, request)
    worksheet = fields.raw("worksheet") if fields.raw("worksheet") in tables else ""
    table = tables[worksheet]
    if not table.rows:
        raise InvalidError("roster_empty")
    if len(table.rows) > MOST_ROWS:
        raise TooLargeError("roster_too_large")
    # Answers about another worksheet mean nothing for this one.
    is_told = fields.texts("told-of") == [worksheet]
    if is_told:
        columns = {column for row in table.rows for column in row.cells}
        roles = {column: Role(role) for column in columns if (role := fields.raw(f"column-{column}")) in ROLES}
        ticked = set(fields.texts("rows"))
        table = table.as_told(roles, frozenset(index for index in range(len(table.rows)) if str(index) in ticked))
    return ShownTable(table, worksheet, [name for name in tables if name], is_told)


def _tables(fields: Fields, request: Request | None) -> dict[str, Table]:
    upload, pasted = fields.file("file"), fields.raw("pasted")
    if upload is None:
        return {"": read_apart(request, parse_table, pasted) if request else parse_table(pasted)}
    if pasted.strip():
        raise InvalidError("roster_file_and_text")
    try:
        raw = upload[1]
        return read_apart(request, read_tables, raw, stated_size(raw)) if request else read_tables(raw)
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=upload[0]) from None


def namesakes(teams: Iterable[Team]) -> list[str]:
    """Names that two children share, in one team or across teams."""
    names = [player.name for team in teams for player in team.players]
    counts = Counter(fold(name) or name for name in names)
    return list(dict.fromkeys(name for name in names if counts[fold(name) or name] > 1))
