"""A fought round waits minutes for its publication, with its outcome known. So screens can be made ahead."""

import secrets
from dataclasses import dataclass, replace

from app.models.game import Game
from app.services.desk.publishing import published
from app.store.recent import Recent

# Stands for the moment of the publication. It is random, so that nothing else on a screen can look like it.
UNKNOWN_MOMENT = 10**14 + secrets.randbelow(10**14) + 0.5


@dataclass(frozen=True, slots=True)
class _Forecast:
    # The revision and the clock that it was made from, and whether the next fight would be postponed.
    basis: object
    game: Game | None


class Foresight:
    """A foreseen game is as secret as the desk's preview. Nothing made from it may be shown until it `came_true`."""

    def __init__(self) -> None:
        self._forecasts: Recent[_Forecast] = Recent(1000)

    def after_publishing(self, game: Game, now: float) -> Game | None:
        """The same object for as long as the outcome stays the same. Its revision is negative, like no stored one.

        None for the last round, after which screens tell the whole game's story from the database.
        """
        if game.is_finished or not game.clock.sealed:
            return None
        basis, known = (game.revision, game.clock, game.clock.is_tight(now)), self._forecasts.get(game.id)
        if known and known.basis == basis:
            return known.game
        after = published(game, now).after
        sheets = {key: sheet for key, sheet in after.sheets.items() if key[0] >= after.round}
        foreseen = None if after.is_finished else replace(_timeless(after), sheets=sheets, revision=-game.revision)
        if foreseen and known and known.game and _is_as_foreseen(foreseen, known.game):
            foreseen = known.game
        self._forecasts.put(game.id, _Forecast(basis, foreseen))
        return foreseen

    def came_true(self, game: Game) -> Game | None:
        """The foreseen game, if this one differs only in its revision and in the moment of its publication."""
        known = self._forecasts.get(game.id)
        return known.game if known and known.game and _is_as_foreseen(game, known.game) else None


def _timeless(game: Game) -> Game:
    return replace(game, last=game.last and replace(game.last, published_at=UNKNOWN_MOMENT))


def _is_as_foreseen(game: Game, foreseen: Game) -> bool:
    return game.round == foreseen.round and replace(_timeless(game), revision=foreseen.revision) == foreseen
