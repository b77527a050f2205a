"""A game's rows, in the database or in a copy of an older one. So it names only columns that every version has."""

import json
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, text

from app.store import backup_queue
from app.store.nameless.documents import ACTION, REMOVED, as_text, clear_play, clear_setup, clear_typed
from app.store.schema import GAMES


def clear_rows(connection: Connection, game_id: str) -> int:
    """Returns how many values it changed."""

    def clear(table: str, column: str, keys: tuple[str, ...], owner: str, change: Callable[[Any], None]) -> int:
        query = f"SELECT {column}, {', '.join(keys)} FROM {table} WHERE {owner} = :game"
        changed = []
        for row in connection.execute(text(query), {"game": game_id}).mappings().all():
            document = json.loads(row[column])
            change(document)
            if document != json.loads(row[column]):
                changed.append({**row, column: as_text(document)})
        if changed:
            where = " AND ".join(f"{key} = :{key}" for key in keys)
            connection.execute(text(f"UPDATE {table} SET {column} = :{column} WHERE {where}"), changed)
        return len(changed)

    reasons = text("UPDATE log SET reason = :removed WHERE subject = :game AND reason NOT IN ('', :removed)")
    return (
        clear("game", "setup", ("id",), "id", clear_setup)
        + clear("game", "play", ("id",), "id", clear_play)
        + clear("sheet", "sheet", ("game_id", "round", "team"), "game_id", clear_typed)
        + clear("log", "details", ("id",), "subject", clear_typed)
        + connection.execute(reasons, {"game": game_id, "removed": REMOVED}).rowcount
    )


def raise_revision(connection: Connection, game_id: str, revision: int) -> None:
    """Every process then loads the game anew, and its backups fall due."""
    values = {"revision": revision, **backup_queue.due_at_revision(revision)}
    connection.execute(GAMES.update().where(GAMES.c.id == game_id).values(values))


def removals(connection: Connection, game_id: str) -> list[float]:
    """When its names were removed."""
    query = text("SELECT at FROM log WHERE subject = :game AND action = :action ORDER BY id")
    return list(connection.scalars(query, {"game": game_id, "action": ACTION}))
