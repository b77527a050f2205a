"""The organiser creates a game."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, StrictBool, StringConstraints

from app.maps.board_file import BoardFile, demo_board, parse_board
from app.models.access import ORGANISER, Actor, Role
from app.models.game import Game
from app.models.play import Play
from app.models.setup import Card, Colour, Options, Player, Setup, Symbol, Team
from app.reading import Name, ShortName
from app.refusals import InvalidError, RefusalError
from app.rules.clock import Clock
from app.rules.ranks import default_deck
from app.rules.state import State
from app.services.access import new_access, new_id
from app.services.backend import Backend
from app.services.inputs import Input, RulesInput, TeamId
from app.services.timetable import started
from app.store import log
from app.store.games import GameShelf

COLOURS: tuple[Colour, ...] = get_args(Colour)
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
MIN_TEAMS, MAX_TEAMS = 2, len(COLOURS)
MAX_PLAYERS = 20
REFEREES = 2
DAY = 24 * 3600

Phone = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[+0-9 ()./-]{0,30}$")]


class NewTeam(Input):
    id: TeamId
    name: ShortName
    players: list[ShortName] = Field(min_length=1, max_length=MAX_PLAYERS)


class NewGame(Input):
    name: Name
    teams: list[NewTeam] = Field(min_length=MIN_TEAMS, max_length=MAX_TEAMS)
    map: dict[str, Any] | None = Field(default=None, description="A board. The demo town if left out.")
    rules: RulesInput = RulesInput()
    round_seconds: int = Field(default=900, ge=1, le=DAY)
    report_seconds: int | None = Field(default=None, ge=0, le=DAY, description="A third of a round if left out.")
    starts_at: datetime | None = Field(default=None, description="In `time_zone` unless it has an offset.")
    time_zone: Name = Options().time_zone
    organiser_phone: Phone = ""
    only_confirmed_count: StrictBool = False
    auto_publish: StrictBool = False


def create_game(backend: Backend, request: NewGame, town: BoardFile | None = None, owner: str = "") -> Game:
    return add_game(backend, replace(draft_game(request, backend.now(), town), owner=owner))


def add_game(backend: Backend, game: Game) -> Game:
    with backend.database.writing() as connection:
        backend.one(GameShelf).add(connection, game)
        log.append(connection, game.id, log.Entry(game.created_at, str(ORGANISER), "created", {}))
    return game


def draft_game(request: NewGame, now: float, town: BoardFile | None = None) -> Game:
    """The game that was asked for, checked but not yet stored."""
    teams = _teams(request.teams)
    options = Options(request.time_zone, request.organiser_phone, request.only_confirmed_count, request.auto_publish)
    actors = [Actor(Role.CAPTAIN, team.id) for team in teams]
    actors += [Actor(Role.REFEREE, str(seat)) for seat in range(1, REFEREES + 1)]
    return Game(
        id=new_id(),
        created_at=now,
        town=town or _town(request.map),
        setup=Setup(request.name, teams, request.rules.to_rules(), options),
        play=Play(_clock(request, now), State.opening(team.id for team in teams)),
        accesses=tuple(map(new_access, actors)),
    )


def _town(board: dict[str, Any] | None) -> BoardFile:
    try:
        return demo_board() if board is None else parse_board(board)
    except RefusalError as refusal:
        raise refusal.inside("in_board") from None


def _teams(requested: list[NewTeam]) -> tuple[Team, ...]:
    for labels in ([team.id for team in requested], [team.name for team in requested]):
        folded = [label.casefold() for label in labels]
        for label in labels:
            if folded.count(label.casefold()) > 1:
                raise InvalidError("team_twice", name=label)
    ids = {team.id for team in requested}
    spare = (colour for colour in COLOURS if colour not in ids)
    teams = []
    for team in requested:
        colour = team.id if team.id in COLOURS else next(spare)
        players = tuple(Player(f"{team.id}/{number}", name) for number, name in enumerate(team.players, 1))
        cards = tuple(map(Card, default_deck(len(players))))
        teams.append(Team(team.id, team.name, colour, SYMBOLS[COLOURS.index(colour)], players, cards))
    return tuple(teams)


def _clock(request: NewGame, now: float) -> Clock:
    try:
        zone = ZoneInfo(request.time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InvalidError("unknown_time_zone", name=request.time_zone) from error
    report_seconds = request.round_seconds // 3 if request.report_seconds is None else request.report_seconds
    if report_seconds > request.round_seconds:
        raise InvalidError("report_window_too_long")
    clock = Clock(request.round_seconds, report_seconds)
    if request.starts_at is None:
        return clock
    start = request.starts_at if request.starts_at.tzinfo else request.starts_at.replace(tzinfo=zone)
    # A time field shows whole minutes, so the minute that has just begun is not in the past.
    if start.timestamp() < now - 60:
        raise InvalidError("start_in_past")
    if start.timestamp() > now + 1000 * DAY:
        raise InvalidError("start_too_far")
    return started(clock, start.timestamp(), request.time_zone)
