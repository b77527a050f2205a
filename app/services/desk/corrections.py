"""A referee sets an owner, adjusts points or closes a street. Each has a reason, and can be reverted."""

from collections.abc import Callable
from dataclasses import replace

from app.models.desk import Correction, Fix
from app.models.game import Game
from app.refusals import ConflictError, InvalidError, NotFoundError, TooManyError
from app.rules.aftermath import recall_stranded_boulders
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_started
from app.services.core.write_path import Change

MAX_CORRECTIONS = 500
MAX_POINTS = 9999
_OPPOSITES = {Fix.CLOSE: Fix.OPEN, Fix.OPEN: Fix.CLOSE}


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
def adjust_points(call: Call, team_id: str, points: int, reason: str, base_version: int | None = None) -> Game:
    def draft(game: Game, now: float) -> Correction:
        require_started(game, now)
        game.team(team_id)
        if not points:
            raise InvalidError("no_points")
        return Correction(Fix.POINTS, game.round, call.actor, now, reason, team=team_id, points=points)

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
        is_owner_changed = old.round <= game.round and game.state.owners.get(old.street or "") != old.team
        if old.fix is Fix.OWNER and (is_owner_changed or old.street in game.play.closed):
            raise ConflictError("owner_changed_since", street=old.street)
        since = game.next_unfought if old.fix is Fix.CLOSE else game.round
        return undoing(old, number, Correction(old.fix, max(since, old.round), call.actor, now, reason))

    return _correct(call, draft)


def undoing(old: Correction, number: int, new: Correction) -> Correction:
    fix = _OPPOSITES.get(old.fix, old.fix)
    return replace(
        new, fix=fix, street=old.street, team=None if old.street else old.team, points=-old.points, reverts=number
    )


def is_revertible(correction: Correction) -> bool:
    return correction.reverts is None and correction.fix is not Fix.FINAL_POINTS


def reverted(game: Game) -> set[int]:
    return {each.reverts for each in game.play.corrections if each.reverts}


def closed_from_now(game: Game) -> frozenset[str]:
    """With the closings and openings that still wait for their round."""
    closed = set(game.play.closed)
    for each in game.play.corrections:
        if each.round > game.round and each.street and each.fix in _OPPOSITES:
            (closed.add if each.fix is Fix.CLOSE else closed.discard)(each.street)
    return frozenset(closed)


def with_correction(game: Game, correction: Correction) -> Game:
    listed = game.with_play(replace(game.play, corrections=(*game.play.corrections, correction)))
    return _applied(listed, len(listed.play.corrections)) if correction.round == game.round else listed


def with_waiting_corrections(game: Game) -> Game:
    """For a round that has just begun. That is also how corrections outlive taking a publication back."""
    undone = reverted(game)
    for number, each in enumerate(game.play.corrections, 1):
        is_dropped = each.fix is Fix.FINAL_POINTS and (each.reverts or number in undone)
        if each.round == game.round and not is_dropped:
            game = _applied(game, number)
    return game


def with_closings_brought_forward(game: Game) -> Game:
    """For a round that is played again, so that nobody runs into a street that was closed after its first fight."""
    for number, each in enumerate(game.play.corrections, 1):
        if each.round > game.round and each.fix in _OPPOSITES:
            made = list(game.play.corrections)
            made[number - 1] = replace(each, round=game.round)
            game = _applied(game.with_play(replace(game.play, corrections=tuple(made))), number)
    return game


def _applied(game: Game, number: int) -> Game:
    made, state, closed = list(game.play.corrections), game.state, game.play.closed
    correction = made[number - 1]
    street = correction.street
    if street is None:
        scores = {team: score + correction.points * (team == correction.team) for team, score in state.scores.items()}
        return game.with_play(replace(game.play, state=replace(state, scores=scores)))
    owner, boulders = correction.team, state.boulders
    if correction.reverts:
        old = made[correction.reverts - 1]
        owner, boulders = old.owner_before, {**(old.recalled if old.round == game.round else {}), **boulders}
    if correction.fix in _OPPOSITES:
        closed = closed | {street} if correction.fix is Fix.CLOSE else closed - {street}
    owners = {key: team for key, team in {**state.owners, street: owner}.items() if team and key not in closed}
    after = recall_stranded_boulders(
        game.town.board.with_closed(closed), replace(state, owners=owners, boulders=boulders)
    )
    recalled = {card: position for card, position in state.boulders.items() if card not in after.boulders}
    made[number - 1] = replace(correction, team=owner, owner_before=state.owners.get(street), recalled=recalled)
    return game.with_play(replace(game.play, state=after, closed=closed, corrections=tuple(made)))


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
        return Change(after, "corrected", {"correction": after.play.corrections[-1]}, new.reason)

    return change_game(call, decide)
