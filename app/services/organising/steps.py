"""The steps of the set-up. Each can be taken again until the game starts, and links and codes stay as printed."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from app.maps.board_file import BoardFile
from app.models.access import Actor, Role
from app.models.game import Game
from app.models.play import Play
from app.models.setup import Options, Team, Tenure
from app.refusals import ConflictError, InvalidError
from app.rules.clock import Clock, Phase
from app.rules.house_rules import SWITCHES, Rules
from app.rules.placement import team_of
from app.rules.state import State
from app.services.access.permissions import ORGANISERS, only
from app.services.access.tokens import new_access
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.services.teams.assembling import check_teams


class Step(StrEnum):
    BOARD = "board"
    TEAMS = "teams"
    PLAYERS = "players"
    DECKS = "decks"
    TIMETABLE = "timetable"
    RULES = "rules"
    VISIBILITY = "visibility"


def step_version(game: Game, step: Step) -> int:
    """Changes only with what the step's form shows, so that two windows on different steps never collide."""
    rules, options = game.rules, game.setup.options
    shown: dict[Step, object] = {
        Step.BOARD: (game.setup.name, game.town.name),
        Step.TEAMS: [(team.id, team.name, team.colour, team.symbol) for team in game.teams],
        Step.PLAYERS: ([(team.id, team.players) for team in game.teams], options.youngest),
        Step.DECKS: [(team.id, team.cards) for team in game.teams],
        Step.TIMETABLE: (
            [float(each or 0) for each in (game.clock.starts_at, game.clock.round_seconds, game.clock.report_seconds)],
            (options.time_zone, rules.rounds, rules.points_per_street, rules.last_round_points_per_street),
            (sorted(rules.events.items()), sorted(game.setup.breaks.items())),
        ),
        Step.RULES: ([getattr(rules, each) for each in SWITCHES], options.only_confirmed_count, options.auto_publish),
        Step.VISIBILITY: (
            (options.fights_on_projector, options.hide_scores_from),
            (options.language, options.organiser_phone, options.position_check, options.meeting_place),
        ),
    }
    return zlib.crc32(repr(shown[step]).encode())


def require_not_started(game: Game, now: float) -> None:
    if game.setup.rehearsal:
        raise ConflictError("rehearsing")
    if game.phase(now) is not Phase.WAITING:
        raise ConflictError("already_started")


@only(ORGANISERS)
def take_step(call: Call, step: Step, base_version: int | None, edit: Callable[[Game], Game]) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_not_started(game, now)
        after = edit(game)
        if after == game:
            return None
        if base_version not in (None, step_version(game, step)):
            raise ConflictError("setup_changed")
        return Change(after, "set_up", {"step": step})

    return change_game(call, decide)


def with_board(game: Game, name: str, town: BoardFile) -> Game:
    named = replace(game, setup=replace(game.setup, name=name))
    town = town if town == game.town else game.setup.theme.on(town)
    return named if town == game.town else _afresh(replace(named, town=town))


def with_teams(game: Game, teams: Sequence[Team]) -> Game:
    """A team that stays keeps its link and its code. Those of a team that goes stop working."""
    check_teams(teams)
    known = {access.actor: access for access in game.accesses}
    captains = [Actor(Role.CAPTAIN, team.id) for team in teams]
    accesses = [access for access in game.accesses if access.actor in captains or access.actor.role is not Role.CAPTAIN]
    accesses += [new_access(captain) for captain in captains if captain not in known]
    after = replace(game, setup=replace(game.setup, teams=tuple(teams)), accesses=tuple(accesses))
    if {team.id for team in teams} != {team.id for team in game.teams}:
        return _afresh(after)
    renumbered = {team.id for team in teams if _seats(team) != _seats(game.team(team.id))}
    if not renumbered:
        return after
    transfers = {
        old: new for old, new in game.play.transfers.items() if renumbered.isdisjoint(map(team_of, (old, new)))
    }
    return after.with_play(replace(game.play, transfers=transfers, roll_call=None))


def _seats(team: Team) -> list[tuple[str, Tenure]]:
    return [(player.id, player.tenure) for player in team.players]


def _afresh(game: Game) -> Game:
    """Whatever referees have noted before the start may name a street or a team that is gone."""
    teams = [team.id for team in game.teams]
    quizzed = frozenset(player for player in game.play.quizzed if team_of(player) in teams)
    return game.with_play(Play(game.clock, State.opening(teams), run=game.play.run, quizzed=quizzed))


def with_timetable(game: Game, clock: Clock, time_zone: str, rules: Rules, breaks: Mapping[int, int]) -> Game:
    """Scores stay hidden for as many of the last rounds as before."""
    hidden_from = game.setup.options.hide_scores_from
    if hidden_from is not None:
        hidden_from = max(1, hidden_from + rules.rounds - game.rules.rounds)
    options = replace(game.setup.options, time_zone=time_zone, hide_scores_from=hidden_from)
    return with_settings(replace(game, setup=replace(game.setup, breaks=breaks)), rules, options).with_clock(clock)


def with_settings(game: Game, rules: Rules, options: Options) -> Game:
    if options.hide_scores_from is not None and options.hide_scores_from > rules.rounds:
        raise InvalidError("past_last_round", round=options.hide_scores_from, last=rules.rounds)
    for number in game.setup.breaks:
        if number >= rules.rounds:
            raise InvalidError("break_after_end", round=number, last=rules.rounds)
    return replace(game, setup=replace(game.setup, rules=rules, options=options))
