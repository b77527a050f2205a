"""Does what is due with nobody pressing anything: seals rounds, moves bots, publishes where a game asks for it."""

import logging

from app.models.access import SYSTEM
from app.models.desk import Retake
from app.models.game import Game
from app.refusals import NotFoundError, StorageError
from app.rules.clock import Phase
from app.services.clock.clock_jumps import ClockWatch
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game, seal_all_due
from app.services.core.write_path import Write
from app.services.desk.publishing import published
from app.services.practice.bot_teams import move_bots
from app.services.round.needs_referee import attention
from app.store import games

logger = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._clock_watch = ClockWatch(backend)
        # Games that are due but wait for a person. They are looked at again once they change.
        self._waiting: set[tuple[str, int]] = set()

    def tick(self) -> None:
        self._clock_watch.check()
        with self._backend.database.reading() as connection:
            due = games.due(connection, self._backend.now())
        self._waiting.intersection_update(due)
        revisions = dict(each for each in due if each not in self._waiting)
        # All are sealed before any bot thinks, since hundreds may fight on the same quarter hour.
        for sealing in seal_all_due(self._backend, revisions) if revisions else ():
            if not self._advance(sealing, revisions[sealing.subject]):
                self._waiting.add((sealing.subject, revisions[sealing.subject]))

    def _advance(self, sealing: Write[Game], revision: int) -> bool:
        """Whether the game moved on. One broken game must not stop the clock of the others."""
        try:
            game = sealing.result()
            call = Call(self._backend, game.id, SYSTEM, self._backend.now())
            if any(team.is_bot for team in game.teams):
                game = change_game(call, move_bots)
            if game.setup.options.auto_publish:
                game = change_game(call, _publish_unattended)
        except StorageError:
            raise
        except NotFoundError:
            return False
        except Exception:
            logger.exception("The timekeeper could not advance a game")
            return False
        return game.revision != revision or (game.due_at or 0) > self._backend.now()


def _publish_unattended(game: Game, now: float) -> Decision:
    if game.phase(now) is not Phase.JUDGING or game.clock.is_paused:
        return None
    if game.play.retake is Retake.REOPENED or (not game.setup.is_unattended and attention(game).needs_referee):
        return None
    return published(game, now)
