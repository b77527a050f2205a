"""The day of a game, from the adults' arrival to going home, and what to bring to it."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from math import ceil

from app.models.access import Role
from app.models.setup import Team
from app.services.views.paper import PaperView

MINUTE = 60
PINS_A_NUMBER = 2


class Stage(StrEnum):
    SETTING_UP = "setting_up"
    ARRIVAL = "arrival"
    BRIEFING = "briefing"
    JOINING = "joining"
    START = "start"
    FIGHT = "fight"
    BREAK = "break"
    ROLL_CALL = "roll_call"
    CEREMONY = "ceremony"
    HOME = "home"


# Allowances, in minutes: before the start, and after the last report window.
BEFORE = {Stage.SETTING_UP: 60, Stage.ARRIVAL: 35, Stage.BRIEFING: 25, Stage.JOINING: 10, Stage.START: 0}
AFTER = {Stage.ROLL_CALL: 0, Stage.CEREMONY: 10, Stage.HOME: 30}


@dataclass(frozen=True, slots=True)
class Slot:
    stage: Stage
    # In a game with no start time, seconds from the start.
    at: float
    # Of a run of fights that no break parts: its rounds, and the time of the last.
    rounds: tuple[int, ...] = ()
    until: float | None = None


@dataclass(frozen=True, slots=True)
class Supplies:
    children: int
    teams: int
    referees: int
    marshals: int
    cards: int
    slips: int

    @property
    def pins(self) -> int:
        return PINS_A_NUMBER * self.children

    @property
    def private_pages(self) -> int:
        return self.teams + self.referees + self.marshals


def day_plan(game: PaperView) -> list[Slot]:
    start, fights = game.starts_at or 0, _fights(game)
    slots = [Slot(stage, start - minutes * MINUTE) for stage, minutes in BEFORE.items()]
    run: list[int] = []
    for each, fight in zip(game.rounds, fights, strict=True):
        run.append(each.number)
        if each.break_seconds or each is game.rounds[-1]:
            slots.append(Slot(Stage.FIGHT, fights[run[0] - 1], tuple(run), fight))
            run = []
        if each.break_seconds:
            reported = _reported_by(game, fight)
            slots.append(Slot(Stage.BREAK, reported, until=reported + each.break_seconds))
    # A game that was ended in its first round has no fight.
    end = _reported_by(game, fights[-1]) if fights else start
    return slots + [Slot(stage, end + minutes * MINUTE) for stage, minutes in AFTER.items()]


def _reported_by(game: PaperView, fight: float) -> float:
    return ceil((fight + game.report_seconds) / MINUTE) * MINUTE


def _fights(game: PaperView) -> list[float]:
    if game.starts_at is not None:
        return [each.fight_at or game.starts_at for each in game.rounds]
    gaps = (game.round_seconds + each.break_seconds for each in game.rounds[:-1])
    return list(accumulate(gaps, initial=float(game.round_seconds)))[: len(game.rounds)]


def most_squads(game: PaperView, team: Team, round_number: int) -> int:
    """M1, M6: a squad takes a player, a card and an open street of its own."""
    streets = len(game.town.streets) - len(game.closed)
    return min(len(team.players_in(round_number)), len(team.deck_in(round_number)), streets)


def slips_needed(game: PaperView, team: Team) -> int:
    """One for every squad that the team could field in the rounds to come."""
    return sum(most_squads(game, team, each.number) for each in game.rounds if each.played is None)


def supplies(game: PaperView) -> Supplies:
    roles = [each.actor.role for each in (*game.accesses, *game.passes)]
    return Supplies(
        children=sum(len(team.players) for team in game.teams),
        teams=len(game.teams),
        referees=roles.count(Role.REFEREE),
        marshals=roles.count(Role.MARSHAL),
        cards=sum(len(team.cards) for team in game.teams),
        slips=sum(slips_needed(game, team) for team in game.teams),
    )
