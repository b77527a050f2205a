"""The links of a game's captains and referees."""

import hashlib
from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.models.access import Access, Actor, Role
from app.store.schema import ACCESSES


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def load(connection: Connection, game_id: str) -> tuple[Access, ...]:
    query = select(ACCESSES).where(ACCESSES.c.game_id == game_id).order_by(ACCESSES.c.role, ACCESSES.c.seat)
    rows = connection.execute(query)
    return tuple(Access(Actor(Role(row.role), row.seat), row.token, row.code, row.joined_at) for row in rows)


def save(connection: Connection, game_id: str, accesses: Iterable[Access]) -> None:
    connection.execute(ACCESSES.delete().where(ACCESSES.c.game_id == game_id))
    rows = [
        {
            "game_id": game_id,
            "role": access.actor.role.value,
            "seat": access.actor.seat,
            "token": access.token,
            "token_digest": _digest(access.token),
            "code": access.code,
            "code_digest": _digest(access.code),
            "joined_at": access.joined_at,
        }
        for access in accesses
    ]
    connection.execute(ACCESSES.insert(), rows)


def game_of_token(connection: Connection, token: str) -> str | None:
    game_id: str | None = connection.scalar(select(ACCESSES.c.game_id).where(ACCESSES.c.token_digest == _digest(token)))
    return game_id


def token_of_code(connection: Connection, code: str) -> str | None:
    token: str | None = connection.scalar(select(ACCESSES.c.token).where(ACCESSES.c.code_digest == _digest(code)))
    return token
