"""Which games still need a backup. It is written with the change itself, so no crash can make the server forget."""

from enum import StrEnum

from sqlalchemy import Connection, select

from app.store.schema import GAMES


class Place(StrEnum):
    """Each is the column with the revision that this place's backup must reach."""

    FIRST = "backup_due"
    SECOND = "copy_due"


def due_at_revision(revision: int) -> dict[str, int]:
    return {place.value: revision for place in Place}


def waiting(connection: Connection, place: Place) -> list[str]:
    query = select(GAMES.c.id, GAMES.c.created_at).where(GAMES.c[place] >= 0)
    return [row.id for row in sorted(connection.execute(query), key=lambda row: -row.created_at)]


def backed_up(connection: Connection, place: Place) -> list[tuple[str, float]]:
    """The id of each game whose backup is up to date, and when the game was created."""
    query = select(GAMES.c.id, GAMES.c.created_at).where(GAMES.c[place].is_(None))
    return [(row.id, row.created_at) for row in connection.execute(query)]


def is_waiting(connection: Connection, place: Place, game_id: str) -> bool:
    return connection.scalar(select(GAMES.c[place]).where(GAMES.c.id == game_id)) is not None


def mark_done(connection: Connection, place: Place, game_id: str, revision: int) -> None:
    connection.execute(
        GAMES.update().where(GAMES.c.id == game_id, GAMES.c[place] <= revision).values({place.value: None})
    )


def mark_all_due(connection: Connection, place: Place) -> None:
    connection.execute(GAMES.update().values({place.value: GAMES.c.revision}))
