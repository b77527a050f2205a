"""Finding, reading and changing a duel's table."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from app.duel.state import Duel
from app.models.duel import Sitting, Table
from app.refusals import ConflictError, ForbiddenError, NotFoundError, RefusalError
from app.services.access import guess_throttle, typed_codes
from app.services.core.backend import Backend
from app.services.core.write_path import Change, write
from app.services.duel.progress import duel_at, settled
from app.store import duels
from app.store.duels import TableShelf

Decision = Change[Sitting] | None
MOST_THOUGHTS = 3


@dataclass(frozen=True)
class TableCall:
    """One request about a table. `phone` comes from `phone_of`, and `actor` is what the log calls it."""

    backend: Backend
    table_id: str
    phone: str
    actor: str
    request_key: str | None = None


def phone_of(secret: str) -> str:
    """What a table knows a browser by. It is of no use to somebody who reads the database."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def actor_of(sitting: Sitting, phone: str) -> str:
    seat = sitting.seat_of(phone)
    if seat is not None:
        return f"seat/{seat}"
    return "host" if phone == sitting.host else "guest"


def read_table(backend: Backend, table_id: str) -> Table:
    with backend.database.reading() as connection:
        return backend.one(TableShelf).load(connection, table_id)


def is_open(backend: Backend, table_id: str) -> bool:
    with backend.database.reading() as connection:
        return duels.find(connection, table_id) is not None


def table_of_code(backend: Backend, typed: str, address: str) -> str:
    """The table's id. Wrong codes from one address are throttled."""
    with guess_throttle.attempt(backend, address):
        table_id = find_by_code(backend, typed)
        if table_id is None:
            raise NotFoundError("duel_code_unknown")
        return table_id


def find_by_code(backend: Backend, typed: str) -> str | None:
    """Only for a code that the brake on guessing has already let through."""
    with backend.database.reading() as connection:
        return duels.id_of_code(connection, typed_codes.normalise(typed))


def change_table(call: TableCall, decide: Callable[[Sitting, Duel | None, float], Decision]) -> Table:
    """The bots answer within the same write, so a table never waits for one.

    They think before it, and again if the table has changed meanwhile. Only one that keeps changing holds the lock.
    """

    def decide_and_settle(table: Table, now: float) -> Change[Table] | None:
        change = decide(table.sitting, duel_at(table), now)
        if change is None:
            return None
        return Change(settled(replace(table, sitting=change.after), now), change.action, change.details)

    def commit(decide_now: Callable[[Table, float], Change[Table] | None]) -> Table:
        shelf = call.backend.one(TableShelf)
        return write(call.backend, shelf, call.table_id, call.actor, decide_now, call.request_key)

    for _ in range(MOST_THOUGHTS):
        seen = read_table(call.backend, call.table_id)
        try:
            foreseen = decide_and_settle(seen, call.backend.now())
        except RefusalError:
            # It may be a resend, which only the write can tell.
            break
        with suppress(_OutdatedError):
            return commit(partial(_if_still, seen, foreseen))
    return commit(decide_and_settle)


class _OutdatedError(ConflictError):
    pass


def _if_still(seen: Table, foreseen: Change[Table] | None, table: Table, _now: float) -> Change[Table] | None:
    if table.revision != seen.revision:
        raise _OutdatedError("duel_moved_on")
    return foreseen


def require_seat(sitting: Sitting, phone: str) -> int:
    seat = sitting.seat_of(phone)
    if seat is None:
        raise ForbiddenError("duel_not_seated")
    return seat


def require_member(sitting: Sitting, phone: str) -> None:
    if not sitting.has_member(phone):
        raise ForbiddenError("duel_not_seated")


def require_dealt(duel: Duel | None) -> Duel:
    if duel is None:
        raise ConflictError("duel_not_dealt")
    return duel
