"""Loads and saves the duel's tables and options."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, func, select

from app.models.duel import DuelOptions, Sitting, Table
from app.models.duel_tables import DuelOptionsRow, DuelTableRow
from app.refusals import NotFoundError
from app.store.documents import Stored
from app.store.schema import LOG, table_of
from app.upgrades import DUEL

TABLES = table_of(DuelTableRow)
OPTIONS = table_of(DuelOptionsRow)

# A table can be played at for good, and its seats changed in a loop.
MAX_LOG_LINES = 1000
_TRIM_EVERY = 100

_SITTING = Stored(DUEL, "sitting", Sitting)
_OPTIONS = Stored(DUEL, "options", DuelOptions)


class TableShelf:
    """A table is one small row, so nothing is kept in memory."""

    def load(self, connection: Connection, subject: str, *, lock: bool = False) -> Table:
        table = find(connection, subject, lock=lock)
        if table is None:
            raise NotFoundError("duel_unknown")
        return table

    def save(self, connection: Connection, before: Table, after: Table) -> Table:
        saved = replace(after, revision=before.revision + 1)
        connection.execute(TABLES.update().where(TABLES.c.id == saved.id), _changing(saved))
        if saved.revision % _TRIM_EVERY == 0:
            _trim_log(connection, saved.id)
        return saved

    def remember(self, value: Table) -> None:
        pass


def _trim_log(connection: Connection, table_id: str) -> None:
    own = LOG.c.subject == table_id
    newest_to_go = select(LOG.c.id).where(own).order_by(LOG.c.id.desc()).offset(MAX_LOG_LINES - _TRIM_EVERY).limit(1)
    connection.execute(LOG.delete().where(own, LOG.c.id <= newest_to_go.scalar_subquery()))


def find(connection: Connection, table_id: str, *, lock: bool = False) -> Table | None:
    # Ids come from addresses and cookies, and PostgreSQL fails on some characters.
    if not table_id.isalnum():
        return None
    query = select(TABLES).where(TABLES.c.id == table_id)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return None if row is None else _table(row)


def add(connection: Connection, table: Table) -> None:
    fixed = {"id": table.id, "code": table.code, "by_guest": table.by_guest, "deck": table.deck}
    connection.execute(TABLES.insert(), fixed | _changing(table))


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(TABLES.delete().where(TABLES.c.id == table_id))
    connection.execute(LOG.delete().where(LOG.c.subject == table_id))


def id_of_code(connection: Connection, code: str) -> str | None:
    table_id: str | None = connection.scalar(select(TABLES.c.id).where(TABLES.c.code == code))
    return table_id


def liveliest_first(connection: Connection) -> list[Table]:
    return [_table(row) for row in connection.execute(select(TABLES).order_by(TABLES.c.idle_at.desc()))]


def count_guests_tables(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(TABLES).where(TABLES.c.by_guest)).scalar_one()


def lock_idle(connection: Connection, since: float, *, only_guests: bool = False) -> list[str]:
    """The ids of the tables that were idle at that moment already, the longest idle first."""
    query = select(TABLES.c.id).where(TABLES.c.idle_at <= since).order_by(TABLES.c.idle_at).with_for_update()
    return list(connection.scalars(query.where(TABLES.c.by_guest) if only_guests else query))


def load_options(connection: Connection, *, lock: bool = False) -> DuelOptions:
    query = select(OPTIONS.c.options)
    return _OPTIONS.load(connection.execute(query.with_for_update() if lock else query).scalar_one())


def save_options(connection: Connection, options: DuelOptions) -> None:
    connection.execute(OPTIONS.update(), {"options": _OPTIONS.dump(options)})


def _changing(table: Table) -> dict[str, object]:
    return {"revision": table.revision, "idle_at": table.idle_at, "sitting": _SITTING.dump(table.sitting)}


def _table(row: Row[Any]) -> Table:
    sitting = _SITTING.load(row.sitting)
    return Table(row.id, row.code, row.by_guest, row.deck, sitting, row.idle_at, row.revision)
