"""One reading of a game serves all the screens that a change has left behind."""

from dataclasses import dataclass
from functools import cached_property

from app.models.game import Game
from app.services.core.backend import Backend
from app.services.core.games import read_game
from app.services.desk.foresight import Foresight


@dataclass(frozen=True)
class Reading:
    backend: Backend
    game: Game
    now: float
    valid_until: float | None

    @classmethod
    def of(cls, backend: Backend, game_id: str) -> "Reading":
        # Taken first, so that a deadline passing during the read leaves the view expired, not stale.
        asked_at = backend.now()
        game = read_game(backend, game_id)
        return cls(backend, game, backend.now(), valid_until(game, asked_at))

    @cached_property
    def foreseen(self) -> Game | None:
        """The game as it will be once this round is published."""
        return self.backend.one(Foresight).after_publishing(self.game, self.now)

    @cached_property
    def as_foreseen(self) -> Game | None:
        """What was `foreseen` earlier, if it has now come true."""
        return self.backend.one(Foresight).came_true(self.game)


def valid_until(game: Game, asked_at: float) -> float | None:
    return None if game.is_finished else game.clock.next_deadline(asked_at)
