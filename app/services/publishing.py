"""A referee publishes a round."""

from dataclasses import replace

from app.models.game import Game
from app.models.play import Publication
from app.refusals import ConflictError
from app.services.games import Call, Decision, change_game, require_fought
from app.services.preview import counted_placements, outcome_of, preview_version
from app.services.write_path import Change


def publish(call: Call, round_number: int, base_version: int | None = None, *, postpone: bool = True) -> Game:
    """`postpone` moves the next fight one slot if under a third of a round would be left. A repeat does nothing."""

    def decide(game: Game, now: float) -> Decision:
        if 1 <= round_number < game.round:
            return None
        require_fought(game, round_number, now)
        if base_version is not None and base_version != preview_version(game):
            raise ConflictError("preview_changed")
        return published(game, now, postpone=postpone)

    return change_game(call, decide)


def published(game: Game, now: float, *, postpone: bool = True) -> Change[Game]:
    placements = tuple(counted_placements(game))
    result = outcome_of(game, placements)
    record = Publication(game.state, game.play.closed, placements, result, game.clock.fight_at, now)
    play = replace(game.play, state=result.after, clock=game.clock.published(now, postpone=postpone))
    return Change(replace(game, play=play, last=record), "published", {"round": game.round, "points": result.points})
