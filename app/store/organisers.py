"""The organisers to whom the server's administrator has given keys."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from app.store.accesses import digest
from app.store.schema import GAMES, ORGANISERS


@dataclass(frozen=True, slots=True)
class KeyHolder:
    id: str
    name: str
    # None once it is withdrawn.
    key: str | None
    games: int


def listed(connection: Connection) -> list[KeyHolder]:
    games = select(func.count()).where(GAMES.c.owner == ORGANISERS.c.id).scalar_subquery()
    rows = connection.execute(select(ORGANISERS.c.id, ORGANISERS.c.name, ORGANISERS.c.key, games))
    return sorted((KeyHolder(*row) for row in rows), key=lambda holder: holder.name.casefold())


def with_key(connection: Connection, key: str) -> str | None:
    found: str | None = connection.scalar(select(ORGANISERS.c.id).where(ORGANISERS.c.key_digest == digest(key)))
    return found


def add(connection: Connection, organiser_id: str, name: str, key: str) -> None:
    connection.execute(ORGANISERS.insert(), {"id": organiser_id, "name": name, "key": key, "key_digest": digest(key)})


def set_key(connection: Connection, organiser_id: str, key: str | None) -> None:
    values = {"key": key, "key_digest": key and digest(key)}
    connection.execute(ORGANISERS.update().where(ORGANISERS.c.id == organiser_id), values)
