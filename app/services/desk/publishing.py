"""A referee publishes a round, or takes the latest publication back."""

from dataclasses import replace

from app.models.desk import Retake
from app.models.game import Game
from app.models.play import Publication
from app.refusals import ConflictError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.desk.corrections import with_waiting_corrections
from app.services.desk.game_length import without_final_points
from app.services.desk.people import with_bans_following_people
from app.services.round.preview import counted_placements, outcome_of, preview_version


@only(OFFICIALS)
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
    clock = game.clock.published(now, postpone=postpone)
    play = replace(game.play, state=result.after, clock=clock, retake=None, disputes=())
    after = with_waiting_corrections(with_bans_following_people(replace(game, play=play, last=record)))
    return Change(after, "published", {"round": game.round, "points": result.points})


@only(OFFICIALS)
def reopen(call: Call, round_number: int, reason: str) -> Game:
    """Its placements stay, and so do those already saved for the next round."""

    def decide(game: Game, now: float) -> Decision:
        if round_number == game.round and game.play.retake is Retake.REOPENED:
            return None
        if game.last is None or round_number != game.round - 1:
            raise ConflictError("not_latest_publication", round=round_number)
        if game.clock.sealed:
            raise ConflictError("fought_on_since", round=round_number)
        play = replace(
            without_final_points(game, call, now, reason).play,
            state=game.last.before,
            closed=game.last.closed,
            clock=game.clock.reopened(game.last.fought_at, now),
            retake=Retake.REOPENED,
            revealed=0,
            ending=None,
        )
        return Change(game.with_play(play), "reopened", {"round": round_number}, reason)

    return change_game(call, decide)
