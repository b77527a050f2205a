"""A referee runs the clock."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from app.models.desk import Retake
from app.models.game import Game
from app.models.question import Answer
from app.models.sheet import Sheet
from app.refusals import ConflictError
from app.rules.clock import Clock, Phase
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought, require_round, require_running
from app.services.core.standing import reckoned
from app.services.core.write_path import Change
from app.services.desk.ceremony import without_ceremony
from app.services.desk.open_questions import with_questions_filed


def started(clock: Clock, moment: float, time_zone: str) -> Clock:
    local = datetime.fromtimestamp(moment, ZoneInfo(time_zone))
    return clock.started(moment, top_of_hour=local.replace(minute=0, second=0, microsecond=0).timestamp())


@only(OFFICIALS)
def start_now(call: Call) -> Game:
    def decide(game: Game, now: float) -> Decision:
        if game.phase(now) is Phase.WAITING:
            return Change(game.with_clock(started(game.clock, now, game.setup.options.time_zone)).at(now), "started")
        if game.round == 1:
            return None
        raise ConflictError("already_started")

    return change_game(call, decide)


@only(OFFICIALS)
def fight_now(call: Call, round_number: int) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_round(game, round_number, now)
        if game.clock.sealed:
            return None
        clock = game.clock.fought_early(now, game.break_slots)
        return Change(game.with_clock(clock), "fought_early", {"round": round_number})

    return change_game(call, decide)


@only(OFFICIALS)
def pause(call: Call, reason: str = "") -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_running(game, now)
        return None if game.clock.is_paused else Change(game.with_clock(game.clock.paused(now)), "paused", {}, reason)

    return change_game(call, decide)


@only(OFFICIALS)
def resume(call: Call) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_running(game, now)
        return Change(game.with_clock(game.clock.resumed(now)), "resumed") if game.clock.is_paused else None

    return change_game(call, decide)


@only(OFFICIALS)
def postpone(call: Call, fight_at: float | None = None) -> Game:
    """Moves the next fight by one slot. With the time that the referee saw, two referees move it only once."""

    def decide(game: Game, now: float) -> Decision:
        require_running(game, now)
        clock = game.clock
        if clock.is_paused:
            raise ConflictError("game_paused")
        if game.next_unfought > game.rules.rounds or (clock.sealed and fight_at == clock.fight_at):
            raise ConflictError("already_fought")
        if fight_at is not None and fight_at != clock.next_fight_at:
            return None
        later = clock.put_off()
        return Change(game.with_clock(later), "postponed", {"time": later.next_fight_at})

    return change_game(call, decide)


@only(OFFICIALS)
def undo_postponement(call: Call, fight_at: float) -> Game:
    """Moves the fight that the referee saw at `fight_at` one slot back."""

    def decide(game: Game, now: float) -> Decision:
        require_running(game, now)
        if fight_at != game.clock.next_fight_at:
            return None
        if not game.clock.can_be_brought_back(now):
            raise ConflictError("too_late_to_bring_back")
        earlier = game.clock.brought_back()
        return Change(game.with_clock(earlier), "postponement_undone", {"time": earlier.next_fight_at})

    return change_game(call, decide)


@only(OFFICIALS)
def void_round(call: Call, round_number: int, reason: str) -> Game:
    """The round is played again from blank sheets, since its cards have been seen. The log keeps the old ones."""

    def decide(game: Game, now: float) -> Decision:
        if round_number == game.round and not game.clock.sealed and game.play.retake is Retake.VOIDED:
            return None
        require_fought(game, round_number, now)
        old = {(game.round, team.id): game.sheet(team.id) for team in game.teams} | dict(game.sheets)
        sheets = {key: Sheet(version=sheet.version + 1) for key, sheet in old.items()}
        play = without_ceremony(with_questions_filed(game, Answer.VOIDED).play)
        play = replace(
            play,
            clock=game.clock.replayed(now),
            retake=Retake.VOIDED,
            sightings=tuple(each for each in play.sightings if each.round < game.round),
            street_rulings=tuple(each for each in play.street_rulings if each.round < game.round),
        )
        details = {
            "round": round_number,
            "discarded": [line for team in game.teams for line in game.sheet(team.id).placements],
        }
        return Change(reckoned(replace(game, play=play, sheets=sheets)), "voided", details, reason)

    return change_game(call, decide)


@only(OFFICIALS)
def acknowledge_clock_jump(call: Call, *, reschedule: bool = False) -> Game:
    """`reschedule` puts the next fight on the first mark by the clock as it now goes."""

    def decide(game: Game, now: float) -> Decision:
        if game.play.clock_jump is None:
            return None
        clock = game.clock.rescheduled(now) if reschedule else game.clock
        after = game.with_play(replace(game.play, clock=clock, clock_jump=None))
        return Change(after, "rescheduled" if reschedule else "clock_checked", {"time": clock.next_fight_at})

    return change_game(call, decide)
