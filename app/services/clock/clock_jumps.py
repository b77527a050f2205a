"""Notices that the system clock jumped or the laptop slept, and warns the referees of the games under way."""

import logging
from dataclasses import replace

from app.models.access import SYSTEM
from app.models.desk import ClockJump
from app.models.game import Game
from app.refusals import NotFoundError, StorageError
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.store.under_way import games_under_way

logger = logging.getLogger(__name__)

# Less is a time service nudging the clock.
NOTICEABLE_SECONDS = 5


class ClockWatch:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._offset = backend.now() - backend.steady()

    def check(self) -> None:
        backend = self._backend
        before, now, after = backend.steady(), backend.now(), backend.steady()
        if abs(after - before) > 1:
            # This thread was held up between the readings.
            return
        seconds = now - after - self._offset
        if abs(seconds) >= NOTICEABLE_SECONDS:
            with backend.database.reading() as connection:
                running = games_under_way(connection, max(now, now - seconds))
            for game_id in running:
                _warn(Call(backend, game_id, SYSTEM, now), ClockJump(now, seconds))
        self._offset = now - after


def _warn(call: Call, jump: ClockJump) -> None:
    def decide(game: Game, _now: float) -> Decision:
        known = game.play.clock_jump
        # Every process of the server notices the same jump.
        if known and max(abs(known.at - jump.at), abs(known.seconds - jump.seconds)) < NOTICEABLE_SECONDS:
            return None
        return Change(game.with_play(replace(game.play, clock_jump=jump)), "clock_jumped", {"seconds": jump.seconds})

    try:
        change_game(call, decide)
    except StorageError:
        raise
    except NotFoundError:
        pass
    except Exception:
        # Or the jump would never be settled, and no game's clock would move again.
        logger.exception("A game could not be told that the clock jumped")
