"""A fast game between bots, in which a newcomer can take over a team."""

from collections.abc import Sequence
from dataclasses import replace

from app.models.access import Access, Actor, Role
from app.models.game import Game
from app.models.sheet import Sheet
from app.refusals import ConflictError, NotFoundError
from app.services.access.tokens import access_of
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game, require_running
from app.services.core.write_path import Change
from app.services.desk.timetable import started
from app.services.organising.creation import NewGame, NewTeam, add_game, draft_game
from app.services.teams.assembling import COLOURS

WATCHING_SECONDS = 15
PLAYING_SECONDS = 60
NICKNAMES = ("Bobr", "Liška", "Sova", "Rys", "Vydra", "Ježek", "Káně", "Srnka")


def start_demo(backend: Backend, name: str, team_names: Sequence[str], time_zone: str) -> Game:
    teams = [NewTeam(id=id, name=team, players=list(NICKNAMES)) for id, team in zip(COLOURS, team_names, strict=False)]
    request = NewGame(name=name, teams=teams, round_seconds=WATCHING_SECONDS, time_zone=time_zone, auto_publish=True)
    game = draft_game(request, backend.now())
    bots = tuple(replace(team, is_bot=True) for team in game.teams)
    setup = replace(game.setup, teams=bots, options=replace(game.setup.options, is_demo=True))
    return add_game(backend, replace(game, setup=setup).with_clock(started(game.clock, backend.now(), time_zone)))


def take_over(backend: Backend, game_id: str, team_id: str) -> Access:
    """Hands a bot's team to a person, and slows the game to a pace at which a person can plan."""
    captain = Actor(Role.CAPTAIN, team_id)

    def decide(game: Game, now: float) -> Decision:
        if not game.setup.options.is_demo:
            raise NotFoundError("unknown_game")
        require_running(game, now)
        team = game.team(team_id)
        if not team.is_bot:
            raise ConflictError("team_taken", team=team_id)
        clock = replace(game.clock, round_seconds=PLAYING_SECONDS, report_seconds=PLAYING_SECONDS // 5)
        after = game.with_team(replace(team, is_bot=False))
        if clock.sealed:
            after = after.with_clock(replace(clock, following_fight_at=clock.first_mark(clock.report_until)))
        else:
            blank = Sheet(version=game.sheet(team_id).version + 1)
            after = after.with_clock(clock.replayed(now)).with_sheet(team_id, blank)
        return Change(after, "taken_over", {"team": team_id})

    return access_of(change_game(Call(backend, game_id, captain, backend.now()), decide), captain)
