"""A referee sets an owner, adjusts points or closes a street. Each has a reason, and can be reverted."""

from collections.abc import Callable
from dataclasses import replace

from app.models.desk import Correction, Fix
from app.models.game import Game
from app.refusals import ConflictError, InvalidError, NotFoundError, TooManyError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_started
from app.services.core.standing import OPPOSITES, is_due, reckoned, reverted, topped_up, undoing
from app.services.core.standing import with_waiting_corrections as with_waiting_corrections
from app.services.core.write_path import Change

MAX_CORRECTIONS = 500
MAX_POINTS = 9999


@only(OFFICIALS)
def set_owner(call: Call, street: str, team_id: str | None, reason: str, base_version: int | None = None) -> Game:
    def draft(game: Game, now: float) -> Correction | None:
        require_started(game, now)
        game.require_street(street)
        if team_id is not None:
            game.team(team_id)
        if street in game.play.closed:
            raise InvalidError("street_is_closed", street=street)
        if game.state.owners.get(street) == team_id:
            return None
        return Correction(Fix.OWNER, game.round, call.actor, now, reason, street, team_id)

    return _correct(call, draft, base_version)


@only(OFFICIALS)
def adjust_points(
    call: Call, team_id: str, points: int, reason: str, base_version: int | None = None, *, mends: str | None = None
) -> Game:
    def draft(game: Game, now: float) -> Correction:
        require_started(game, now)
        game.team(team_id)
        if not points:
            raise InvalidError("no_points")
        return Correction(Fix.POINTS, game.round, call.actor, now, reason, team=team_id, points=points, mends=mends)

    return _correct(call, draft, base_version)


@only(OFFICIALS)
def close_street(call: Call, street: str, reason: str) -> Game:
    """Nobody owns, enters or passes a closed street. A round that has been fought is judged with it still open."""

    def draft(game: Game, now: float) -> Correction | None:
        if game.is_finished:
            raise ConflictError("game_over")
        game.require_street(street)
        closed = closed_from_now(game)
        if street in closed:
            return None
        if game.town.board.hub_streets <= closed | {street}:
            raise InvalidError("last_way_in", street=street)
        return Correction(Fix.CLOSE, game.next_unfought, call.actor, now, reason, street)

    return _correct(call, draft)


@only(OFFICIALS)
def revert(call: Call, number: int, reason: str) -> Game:
    def draft(game: Game, now: float) -> Correction | None:
        made = game.play.corrections
        if not 1 <= number <= len(made) or not is_revertible(made[number - 1]):
            raise NotFoundError("no_such_entry")
        if number in reverted(game):
            return None
        old = made[number - 1]
        if old.fix is Fix.OWNER and old.round < game.round and _has_changed_hands(game, number):
            raise ConflictError("owner_changed_since", street=old.street)
        since = game.next_unfought if old.fix is Fix.CLOSE else game.round
        return undoing(old, number, Correction(old.fix, max(since, old.round), call.actor, now, reason))

    return _correct(call, draft)


def _has_changed_hands(game: Game, number: int) -> bool:
    old, undone = game.play.corrections[number - 1], reverted(game)
    later = enumerate(game.play.corrections[number:], number + 1)
    is_set_again = any(
        (each.fix, each.street, each.reverts) == (Fix.OWNER, old.street, None) and n not in undone for n, each in later
    )
    return is_set_again or old.street in game.play.closed or game.state.owners.get(old.street or "") != old.team


def is_waiting(game: Game, correction: Correction) -> bool:
    return correction.round > game.round and not is_due(game, correction) and correction.fix is not Fix.FINAL_POINTS


def is_revertible(correction: Correction) -> bool:
    return correction.reverts is None and correction.fix is not Fix.FINAL_POINTS


def closed_from_now(game: Game) -> frozenset[str]:
    """With the closings and openings that still wait for their round."""
    closed = set(game.play.closed)
    for each in game.play.corrections:
        if is_waiting(game, each) and each.street and each.fix in OPPOSITES:
            (closed.add if each.fix is Fix.CLOSE else closed.discard)(each.street)
    return frozenset(closed)


def with_correction(game: Game, correction: Correction) -> Game:
    listed = game.with_play(replace(game.play, corrections=(*game.play.corrections, correction)))
    return topped_up(listed, correction.by, correction.at, correction.reason) if correction.street else reckoned(listed)


def with_closings_brought_forward(game: Game) -> Game:
    """For a round that is played again, so that nobody runs into a street that was closed after its first fight."""
    return reckoned(game)


def _correct(call: Call, draft: Callable[[Game, float], Correction | None], base_version: int | None = None) -> Game:
    """`base_version` is how many corrections the referee had seen. Only a newer one of the same thing collides."""

    def decide(game: Game, now: float) -> Decision:
        new, made = draft(game, now), game.play.corrections
        if new is None:
            return None
        if len(made) >= MAX_CORRECTIONS:
            raise TooManyError("too_many_entries", limit=MAX_CORRECTIONS)
        for other in made[max(base_version, 0) :] if base_version is not None else ():
            if other.by != call.actor and (other.street or other.team) == (new.street or new.team):
                raise ConflictError("corrected_meanwhile", actor=other.by, reason=other.reason, version=len(made))
        after = with_correction(game, new)
        return Change(after, "corrected", {"correction": after.play.corrections[len(made)]}, new.reason)

    return change_game(call, decide)
