"""A referee runs the clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

from app.models.game import Game
from app.refusals import ConflictError
from app.rules.clock import Clock, Phase
from app.services.games import Call, Decision, change_game, require_round
from app.services.write_path import Change


def started(clock: Clock, moment: float, time_zone: str) -> Clock:
    local = datetime.fromtimestamp(moment, ZoneInfo(time_zone))
    return clock.started(moment, top_of_hour=local.replace(minute=0, second=0, microsecond=0).timestamp())


def start_now(call: Call) -> Game:
    def decide(game: Game, now: float) -> Decision:
        if game.phase(now) is Phase.WAITING:
            return Change(game.with_clock(started(game.clock, now, game.setup.options.time_zone)), "started")
        if game.round == 1:
            return None
        raise ConflictError("already_started")

    return change_game(call, decide)


def fight_now(call: Call, round_number: int) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_round(game, round_number, now)
        if game.clock.sealed:
            return None
        clock = game.clock.fought_early(now, game.break_slots)
        return Change(game.with_clock(clock), "fought_early", {"round": round_number})

    return change_game(call, decide)
