"""The links of a game's captains, referees, players and marshals."""

import hashlib
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from app.models.access import PASS_HOLDERS, Access, Actor, Role, in_order
from app.store.schema import ACCESSES


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def load(connection: Connection, game_id: str) -> tuple[Access, ...]:
    """Those of captains and referees."""
    return _load(connection, game_id, set(Role) - PASS_HOLDERS)


def load_passes(connection: Connection, game_id: str) -> tuple[Access, ...]:
    return _load(connection, game_id, PASS_HOLDERS)


def _load(connection: Connection, game_id: str, roles: Iterable[Role]) -> tuple[Access, ...]:
    query = select(ACCESSES).where(ACCESSES.c.game_id == game_id, ACCESSES.c.role.in_([role.value for role in roles]))
    rows = connection.execute(query)
    return in_order(
        Access(Actor(Role(row.role), row.seat), row.token, row.code, row.joined_at, row.name) for row in rows
    )


def save(connection: Connection, game_id: str, accesses: Iterable[Access]) -> None:
    connection.execute(ACCESSES.delete().where(ACCESSES.c.game_id == game_id))
    _insert(connection, game_id, accesses)


def save_changes(connection: Connection, game_id: str, before: Iterable[Access], after: Iterable[Access]) -> None:
    """Touches only the rows that differ, since a whole troop joins within a minute."""
    old, new = set(before), set(after)
    for gone in old - new:
        own = (ACCESSES.c.role == gone.actor.role.value) & (ACCESSES.c.seat == gone.actor.seat)
        connection.execute(ACCESSES.delete().where(ACCESSES.c.game_id == game_id, own))
    _insert(connection, game_id, new - old)


def _insert(connection: Connection, game_id: str, accesses: Iterable[Access]) -> None:
    rows = [
        {
            "game_id": game_id,
            "role": access.actor.role.value,
            "seat": access.actor.seat,
            "token": access.token,
            "token_digest": digest(access.token),
            "code": access.code,
            "code_digest": digest(access.code),
            "joined_at": access.joined_at,
            "name": access.name,
        }
        for access in accesses
    ]
    if rows:
        connection.execute(ACCESSES.insert(), rows)


def game_of_token(connection: Connection, token: str) -> str | None:
    game_id: str | None = connection.scalar(select(ACCESSES.c.game_id).where(ACCESSES.c.token_digest == digest(token)))
    return game_id


def token_of_code(connection: Connection, code: str) -> str | None:
    token: str | None = connection.scalar(select(ACCESSES.c.token).where(ACCESSES.c.code_digest == digest(code)))
    return token


def are_used_elsewhere(connection: Connection, game_id: str, accesses: Collection[Access]) -> bool:
    same_token = ACCESSES.c.token_digest.in_([digest(access.token) for access in accesses])
    same_code = ACCESSES.c.code_digest.in_([digest(access.code) for access in accesses])
    query = select(ACCESSES.c.game_id).where(ACCESSES.c.game_id != game_id, same_token | same_code)
    return connection.execute(query).first() is not None
