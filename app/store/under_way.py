"""Finds the games that are being played."""

from sqlalchemy import Connection, select

from app.store.games import STORED_PLAY, STORED_SETUP
from app.store.schema import GAMES


def games_under_way(connection: Connection, now: float) -> list[str]:
    """It reads every game, so it is for rare occasions."""
    found = []
    for row in connection.execute(select(GAMES.c.id, GAMES.c.setup, GAMES.c.play)):
        play = STORED_PLAY.load(row.play)
        has_started = play.clock.starts_at is not None and play.clock.starts_at <= now
        if has_started and play.state.round <= STORED_SETUP.load(row.setup).rules.rounds:
            found.append(row.id)
    return found
