"""The links of a game's captains and referees."""

import hashlib
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from app.models.access import Access, Actor, Role
from app.store.schema import ACCESSES


def digest(token: str) -> str:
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
            "token_digest": digest(access.token),
            "code": access.code,
            "code_digest": digest(access.code),
            "joined_at": access.joined_at,
        }
        for access in accesses
    ]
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
