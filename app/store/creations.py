"""Which game a request has already made. The log remembers it, so every process knows, also after a restart."""

from sqlalchemy import Connection, select

from app.store.schema import GAMES, LOG


def game_made_by(connection: Connection, owner: str, request_key: str) -> str | None:
    query = select(GAMES.c.id).where(
        GAMES.c.owner == owner,
        select(LOG.c.id).where(LOG.c.subject == GAMES.c.id, LOG.c.request_key == request_key).exists(),
    )
    game_id: str | None = connection.scalar(query)
    return game_id
