"""A referee publishes a round, or takes the latest publication back."""

from dataclasses import replace

from app.models.desk import Retake
from app.models.game import Game
from app.refusals import ConflictError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.core.standing import topped_up
from app.services.core.write_path import Change
from app.services.desk.open_questions import with_questions_back, with_questions_filed
from app.services.round.preview import after_publishing, preview_version
from app.store import games


@only(OFFICIALS)
def publish(
    call: Call, round_number: int, base_version: int | None = None, *, postpone: bool = True, was_warned: bool = True
) -> Game:
    """`postpone` moves the next fight one slot if under a third of a round would be left. A repeat does nothing.

    A referee whose screen did not warn of that yet is asked to look again.
    """

    def decide(game: Game, now: float) -> Decision:
        if 1 <= round_number < game.round:
            return None
        require_fought(game, round_number, now)
        if base_version is not None and base_version != preview_version(game):
            raise ConflictError("preview_changed")
        if postpone and not was_warned and game.clock.is_tight(now) and game.round < game.rules.rounds:
            raise ConflictError("time_is_tight")
        return published(game, now, postpone=postpone)

    return change_game(call, decide)


def published(game: Game, now: float, *, postpone: bool = True) -> Change[Game]:
    after = after_publishing(with_questions_filed(game), now).with_clock(game.clock.published(now, postpone=postpone))
    assert after.last
    details: dict[str, object] = {"round": game.round, "points": after.last.result.points}
    if after.clock.postponed and not after.is_finished:
        details |= {"time": after.clock.fight_at, "postponed": True}
    return Change(after, "published", details)


@only(OFFICIALS)
def reopen(call: Call, round_number: int, reason: str) -> Game:
    """Its placements stay, and so does all that has happened since: plans, corrections, people and an early end."""
    with call.backend.database.reading() as connection:
        known = 1 <= round_number <= MAX_ROUNDS
        records = games.publications(connection, call.game_id, since=round_number - 1) if known else []
        sheets = games.sheets_of(connection, call.game_id, round_number) if known else {}

    def decide(game: Game, now: float) -> Decision:
        if round_number == game.round and game.play.retake is Retake.REOPENED:
            return None
        if game.last is None or round_number != game.round - 1 or records[-1:] != [game.last]:
            raise ConflictError("not_latest_publication", round=round_number)
        if game.clock.sealed:
            raise ConflictError("fought_on_since", round=round_number)
        play = replace(game.play, clock=game.clock.reopened(game.last.fought_at, now), retake=Retake.REOPENED)
        earlier = replace(game, play=play, last=records[0] if round_number > 1 else None)
        after = with_questions_back(topped_up(earlier, call.actor, now, reason), sheets)
        return Change(after, "reopened", {"round": round_number}, reason)

    return change_game(call, decide)
