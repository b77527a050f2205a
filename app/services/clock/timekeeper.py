"""Does what is due with nobody pressing anything: seals rounds, moves bots, publishes where a game asks for it."""

import logging
from functools import partial

from app.models.access import SYSTEM
from app.models.desk import Retake
from app.models.game import Game
from app.refusals import NotFoundError, StorageError
from app.rules.clock import Phase
from app.services.clock.clock_jumps import ClockWatch
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game, seal_all_due
from app.services.core.retries import Retry, next_retry
from app.services.core.write_path import Write
from app.services.desk.publishing import published
from app.services.practice.bot_teams import move_bots, think
from app.services.round.needs_referee import attention
from app.store import games

logger = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._clock_watch = ClockWatch(backend)
        # Games that are due but wait for a person. They are looked at again once they change.
        self._waiting: set[tuple[str, int]] = set()
        # Games in which something failed. Nothing else may ever change them, so they are tried again by the clock.
        self._retries: dict[tuple[str, int], Retry] = {}

    def tick(self) -> None:
        self._clock_watch.check()
        with self._backend.database.reading() as connection:
            due = games.due(connection, self._backend.now())
        self._waiting.intersection_update(due)
        self._retries = {each: self._retries[each] for each in due if each in self._retries}
        resting = self._waiting | {each for each, retry in self._retries.items() if retry.at > self._backend.steady()}
        revisions = dict(each for each in due if each not in resting)
        # All are sealed before any bot thinks, since hundreds may fight on the same quarter hour.
        for sealing in seal_all_due(self._backend, revisions) if revisions else ():
            self._attend(sealing, revisions[sealing.subject])

    def _attend(self, sealing: Write[Game], revision: int) -> None:
        """One broken game must not stop the clock of the others."""
        key = (sealing.subject, revision)
        try:
            game = self._advance(sealing.result())
        except StorageError:
            raise
        except NotFoundError:
            return
        except Exception:
            if key not in self._retries:
                logger.exception("The timekeeper could not advance a game")
            self._retries[key] = next_retry(self._retries.get(key), self._backend.steady())
            return
        if game.revision == revision and (game.due_at or 0) <= self._backend.now():
            self._waiting.add(key)

    def _advance(self, game: Game) -> Game:
        call = Call(self._backend, game.id, SYSTEM, self._backend.now())
        if any(team.is_bot for team in game.teams):
            game = change_game(call, partial(move_bots, plans=think(game)))
        if game.setup.options.auto_publish:
            game = change_game(call, _publish_unattended)
        return game


def _publish_unattended(game: Game, now: float) -> Decision:
    if game.phase(now) is not Phase.JUDGING or game.clock.is_paused:
        return None
    if game.play.retake is Retake.REOPENED or (not game.setup.is_unattended and attention(game).needs_referee):
        return None
    return published(game, now)
