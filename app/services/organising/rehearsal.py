"""A rehearsal: the game itself, with its real links, in fast time and with bots; then the reset."""

from collections.abc import Collection
from dataclasses import replace

from app.models.game import Game
from app.models.play import Play
from app.models.setup import Rehearsal, Setup
from app.refusals import ConflictError
from app.rules.clock import Clock, Phase
from app.rules.state import State
from app.services.access.permissions import ORGANISERS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.services.desk.timetable import started
from app.services.organising.rehearsal_changes import RehearsalChanges, Setting, changes_between, with_setting
from app.services.organising.steps import require_not_started


@only(ORGANISERS)
def rehearse(call: Call, captained: Collection[str], round_seconds: int, *, auto_publish: bool) -> Game:
    """Bots play every team that is not in `captained`."""

    def decide(game: Game, now: float) -> Decision:
        require_not_started(game, now)
        people = [game.team(team_id).id for team_id in captained]
        setup = replace(
            game.setup,
            teams=tuple(replace(team, is_bot=team.id not in people) for team in game.teams),
            options=replace(game.setup.options, auto_publish=auto_publish),
            breaks={},
            rehearsal=Rehearsal(game.setup, game.play),
        )
        clock = started(Clock(round_seconds, round_seconds // 3), now, setup.options.time_zone)
        return Change(replace(game, setup=setup).with_clock(clock), "rehearsal_started", {"seconds": round_seconds})

    return change_game(call, decide)


def as_set_up(game: Game) -> Game:
    """The real game, also while it is being rehearsed. For printed matter and copies."""
    rehearsal = game.setup.rehearsal
    if rehearsal is None:
        return game
    return replace(game, setup=rehearsal.setup, play=rehearsal.play, sheets={}, last=None)


def fit_to_start(game: Game) -> Setup:
    """The set-up of a game that referees may have ended early or shortened, made whole for a new start."""
    rules, options = replace(game.rules, former=()), game.setup.options
    if ending := game.play.ending:
        rules = replace(rules, rounds=ending.rounds, last_round_points_per_street=ending.last_round_points_per_street)
    options = replace(
        options, hide_scores_from=options.hide_scores_from and min(options.hide_scores_from, rules.rounds)
    )
    breaks = {number: slots for number, slots in game.setup.breaks.items() if number < rules.rounds}
    return replace(game.setup, rules=rules, options=options, breaks=breaks)


def changes_in_rehearsal(game: Game) -> RehearsalChanges | None:
    return changes_between(as_set_up(game), _unended(game)) if game.setup.rehearsal else None


def _unended(game: Game) -> Game:
    return replace(game, setup=fit_to_start(game))


def can_reset(game: Game, now: float) -> bool:
    """A real game only until its first publication: that was a start by mistake."""
    is_false_start = game.phase(now) is not Phase.WAITING and game.round == 1 and game.play.retake is None
    return game.setup.rehearsal is not None or is_false_start


@only(ORGANISERS)
def reset(call: Call, run: int, forget: Collection[Setting] = ()) -> Game:
    """Back to before the start. `run` is the one on the organiser's screen, so an old page cannot wipe a later one.

    The settings that were changed during a rehearsal are kept, apart from those in `forget`. After a false start
    all are.
    """

    def decide(game: Game, now: float) -> Decision:
        if game.phase(now) is Phase.WAITING:
            return None
        if run != game.play.run or not can_reset(game, now):
            raise ConflictError("too_late_to_reset")
        played = _unended(game)
        if changes := changes_in_rehearsal(game):
            real, kept = as_set_up(game), [setting for setting in changes.settings if setting not in forget]
        else:
            real, kept = _unplayed(played), [Setting.PEOPLE, Setting.STREETS]
        for setting in kept:
            real = with_setting(real, played, setting)
        clock = real.clock
        if clock.starts_at is None or clock.starts_at <= now:
            # A start that has passed would begin the game at once, with fights already missed.
            clock = Clock(clock.round_seconds, clock.report_seconds)
        play = replace(real.play, clock=clock, run=game.play.run + 1, quizzed=game.play.quizzed)
        return Change(replace(real, setup=fit_to_start(real), play=play), "reset", {"kept": kept})

    return change_game(call, decide)


def _unplayed(game: Game) -> Game:
    clock = Clock(game.clock.round_seconds, game.clock.report_seconds)
    return replace(game, play=Play(clock, State.opening(team.id for team in game.teams)), sheets={}, last=None)
