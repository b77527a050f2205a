"""A referee shortens or lengthens a game under way, or ends it."""

from collections.abc import Mapping
from dataclasses import replace
from zlib import crc32

from app.models.desk import Ending
from app.models.game import Game
from app.refusals import ConflictError, InvalidError
from app.rules.house_rules import Rules
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_running
from app.services.core.rule_shapes import require_special
from app.services.core.standing import topped_up
from app.services.core.write_path import Change
from app.services.desk.ceremony import without_ceremony


def length_version(rules: Rules) -> int:
    return crc32(repr((rules.rounds, sorted(rules.events.items()))).encode())


def coming_events(game: Game) -> dict[int, str]:
    """The special rounds that can still be moved."""
    numbers = range(game.next_unfought, game.full_rules.rounds + 1)
    return {number: event for number in numbers if (event := game.full_rules.event_in(number))}


@only(OFFICIALS)
def set_length(
    call: Call, rounds: int, events: Mapping[int, str] | None = None, base_version: int | None = None
) -> Game:
    """`events` replaces the special rounds still to come. It must be given if one of them would fall off the end."""

    def decide(game: Game, now: float) -> Decision:
        require_running(game, now)
        if rounds < game.round:
            raise InvalidError("too_few_rounds", round=game.round)
        coming = coming_events(game) if events is None else events
        for number, event in coming.items():
            require_special(f"events.{number}", event, game.rules)
            if number > rounds:
                raise InvalidError("event_after_end", event=event, round=number)
            if number < game.next_unfought and game.rules.event_in(number) != event:
                raise InvalidError("event_in_past", event=event, round=number)
        played = {number: event for number, event in game.rules.events.items() if number < game.next_unfought}
        rules = replace(game.full_rules, rounds=rounds, events={**played, **coming})
        if rules == game.rules and not game.play.ending:
            return None
        if base_version is not None and base_version != length_version(game.rules):
            raise ConflictError("length_changed", rounds=game.rules.rounds, version=length_version(game.rules))
        # A new length takes the place of an early end whose last round has been taken back.
        play = replace(game.play, ending=None)
        after = game.with_rules(rules).with_play(play if rounds == game.rules.rounds else without_ceremony(play))
        return Change(after, "length_set", {"rounds": rounds, "events": coming})

    return change_game(call, decide)


@only(OFFICIALS)
def end_now(call: Call, reason: str, *, as_last_round: bool = True) -> Game:
    """The unpublished round does not count. `as_last_round` tops the last published one up to a last round's points."""

    def decide(game: Game, now: float) -> Decision:
        if game.is_finished:
            return None
        require_running(game, now)
        old = game.full_rules
        value = old.last_round_points_per_street if as_last_round else old.points_per_street
        rules = replace(old, rounds=game.round - 1, last_round_points_per_street=value)
        # Paused, so that a game which carries on after all resumes on the grid.
        clock = game.clock if game.clock.is_paused else game.clock.paused(now)
        play = replace(game.play, clock=clock, ending=Ending(old.rounds, old.last_round_points_per_street))
        after = topped_up(game.with_rules(rules).with_play(play), call.actor, now, reason)
        return Change(after, "ended", {"round": game.round}, reason)

    return change_game(call, decide)


@only(OFFICIALS)
def carry_on(call: Call) -> Game:
    """Undoes `end_now`, also while the last round is taken back."""

    def decide(game: Game, now: float) -> Decision:
        if game.play.ending is None:
            if game.is_finished:
                raise ConflictError("game_over")
            return None
        after = without_final_points(game, call, now, "")
        # A game that was ended again by publishing may not be paused, yet its next fight may be long past.
        has_stood_still = game.clock.is_paused or game.is_finished
        return Change(after.with_clock(game.clock.resumed(now)) if has_stood_still else after, "carried_on")

    return change_game(call, decide)


def without_final_points(game: Game, call: Call, now: float, reason: str) -> Game:
    """As if it had not been ended early."""
    play = without_ceremony(replace(game.play, ending=None))
    return topped_up(game.with_rules(game.full_rules).with_play(play), call.actor, now, reason)
