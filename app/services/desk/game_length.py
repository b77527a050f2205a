"""A referee shortens or lengthens a game under way, or ends it."""

from collections.abc import Mapping
from dataclasses import replace
from zlib import crc32

from app.models.desk import Correction, Ending, Fix
from app.models.game import Game
from app.refusals import ConflictError, InvalidError
from app.rules.house_rules import Rules
from app.rules.scoring import points_for
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_running
from app.services.core.rule_shapes import require_special
from app.services.core.write_path import Change
from app.services.desk.corrections import reverted, undoing, with_correction


def length_version(rules: Rules) -> int:
    return crc32(repr((rules.rounds, sorted(rules.events.items()))).encode())


def coming_events(game: Game) -> dict[int, str]:
    """The special rounds that can still be moved."""
    numbers = range(game.next_unfought, game.rules.rounds + 1)
    return {number: event for number in numbers if (event := game.rules.event_in(number))}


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
        rules = replace(game.rules, rounds=rounds, events={**played, **coming})
        if rules == game.rules:
            return None
        if base_version is not None and base_version != length_version(game.rules):
            raise ConflictError("length_changed", rounds=game.rules.rounds, version=length_version(game.rules))
        return Change(game.with_rules(rules), "length_set", {"rounds": rounds, "events": coming})

    return change_game(call, decide)


@only(OFFICIALS)
def end_now(call: Call, reason: str, *, as_last_round: bool = True) -> Game:
    """The unpublished round does not count. `as_last_round` tops the last published one up to a last round's points."""

    def decide(game: Game, now: float) -> Decision:
        if game.is_finished:
            return None
        require_running(game, now)
        old = game.rules
        value = old.last_round_points_per_street if as_last_round else old.points_per_street
        rules = replace(old, rounds=game.round - 1, last_round_points_per_street=value)
        # Paused, so that a game which carries on after all resumes on the grid.
        clock = game.clock if game.clock.is_paused else game.clock.paused(now)
        play = replace(game.play, clock=clock, ending=Ending(old.rounds, old.last_round_points_per_street))
        after = game.with_rules(rules).with_play(play)
        if last := game.last:
            for team, points in points_for(last.before, last.result.after.owners, last.result.cut_off, rules).items():
                if extra := points - last.result.points[team]:
                    top_up = Correction(Fix.FINAL_POINTS, game.round, call.actor, now, reason, team=team, points=extra)
                    after = with_correction(after, top_up)
        return Change(after, "ended", {"round": game.round}, reason)

    return change_game(call, decide)


@only(OFFICIALS)
def carry_on(call: Call) -> Game:
    """Undoes `end_now`."""

    def decide(game: Game, now: float) -> Decision:
        if not game.is_finished:
            return None
        ending = game.play.ending
        if ending is None:
            raise ConflictError("game_over")
        value = ending.last_round_points_per_street
        rules = replace(game.rules, rounds=ending.rounds, last_round_points_per_street=value)
        play = replace(without_final_points(game, call, now, "").play, clock=game.clock.resumed(now))
        return Change(game.with_rules(rules).with_play(replace(play, ending=None, revealed=0)), "carried_on")

    return change_game(call, decide)


def without_final_points(game: Game, call: Call, now: float, reason: str) -> Game:
    undone = reverted(game)
    for number, each in enumerate(game.play.corrections, 1):
        if each.fix is Fix.FINAL_POINTS and not each.reverts and number not in undone:
            game = with_correction(
                game, undoing(each, number, Correction(each.fix, game.round, call.actor, now, reason))
            )
    return game
