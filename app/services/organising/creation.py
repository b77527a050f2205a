"""The organiser creates a game."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StringConstraints

from app.maps.board_file import BoardFile, demo_board, parse_board
from app.models.access import ORGANISER, Actor, Role
from app.models.game import Game
from app.models.play import Play
from app.models.setup import Colour, Options, Setup, Symbol, Team
from app.reading import Identifier, Name, ShortName
from app.refusals import RefusalError
from app.rules.clock import Clock
from app.rules.house_rules import Rules
from app.rules.state import State
from app.services.access.tokens import new_access, new_id
from app.services.core.backend import Backend
from app.services.core.input_shapes import Input, RoundNumber, RulesInput, TeamId
from app.services.core.passes import with_passes
from app.services.core.rule_shapes import require_rank
from app.services.organising.schedule import DAY, LONGEST_BREAK, Timing
from app.services.organising.steps import with_settings
from app.services.teams.assembling import (
    COLOURS,
    MAX_PLAYERS,
    MAX_TEAMS,
    MIN_TEAMS,
    check_teams,
    free_colour,
    free_symbol,
)
from app.services.teams.decks import MAX_CARDS, with_deck, with_players
from app.store import creations, log
from app.store.games import GameShelf

REFEREES = 2
PHONE_PATTERN = r"^[+0-9 ()./-]{0,30}$"

Phone = Annotated[str, StringConstraints(strip_whitespace=True, pattern=PHONE_PATTERN)]


class NewTeam(Input):
    id: TeamId
    name: ShortName
    players: list[ShortName] = Field(min_length=1, max_length=MAX_PLAYERS)
    colour: Colour | None = Field(default=None, description="If left out, the `id` if that is a colour, or a free one.")
    symbol: Symbol | None = None
    deck: dict[Identifier, Annotated[int, Field(ge=0, le=MAX_CARDS)]] | None = Field(
        default=None, description="How many cards of each rank, at least one a player. The default deck if left out."
    )


class NewGame(Input):
    name: Name
    teams: list[NewTeam] = Field(min_length=MIN_TEAMS, max_length=MAX_TEAMS)
    map: dict[str, Any] | None = Field(default=None, description="A board. The demo town if left out.")
    rules: RulesInput = RulesInput()
    round_seconds: int = Field(default=900, ge=1, le=DAY)
    report_seconds: int | None = Field(default=None, ge=0, le=DAY, description="A third of a round if left out.")
    starts_at: datetime | None = Field(default=None, description="In `time_zone` unless it has an offset.")
    time_zone: Name = Options().time_zone
    breaks: dict[RoundNumber, Annotated[int, Field(ge=1, le=LONGEST_BREAK)]] = Field(
        default={}, description="After which round there is a break, and how many rounds' time it lasts."
    )
    organiser_phone: Phone = ""
    only_confirmed_count: StrictBool = False
    auto_publish: StrictBool = False
    language: Literal["cs", "en"] = Field(default=Options().language, description="Of the printed matter.")
    fights_on_projector: StrictBool = False
    hide_scores_from: RoundNumber | None = Field(default=None, description="The first round whose scores are hidden.")
    position_check: StrictBool = Field(default=False, description="Players' phones may say if they were there.")


def create_game(backend: Backend, request: NewGame, owner: str = "", request_key: str | None = None) -> Game:
    return add_game(backend, replace(draft_game(request, backend.now()), owner=owner), request_key)


def add_game(backend: Backend, game: Game, request_key: str | None = None) -> Game:
    """A double tap or a resend gets the game that the first one made, whichever process it reaches."""
    shelf, key = backend.one(GameShelf), request_key and f"creation:{request_key}"
    with backend.database.writing() as connection:
        if key:
            backend.database.lock(connection, "creation")
            if earlier := creations.game_made_by(connection, game.owner, key):
                return shelf.load(connection, earlier)
        game = with_passes(game)
        shelf.add(connection, game)
        log.append(connection, game.id, log.Entry(game.created_at, str(ORGANISER), "created", {}), key)
    return game


def draft_game(request: NewGame, now: float, town: BoardFile | None = None) -> Game:
    """The game that was asked for, checked but not yet stored."""
    options = Options(
        time_zone=request.time_zone,
        organiser_phone=request.organiser_phone,
        only_confirmed_count=request.only_confirmed_count,
        auto_publish=request.auto_publish,
        language=request.language,
        fights_on_projector=request.fights_on_projector,
        hide_scores_from=request.hide_scores_from,
        position_check=request.position_check,
    )
    rules = request.rules.to_rules()
    setup = Setup(request.name, _teams(request.teams, rules), rules, options, request.breaks)
    report_seconds = request.round_seconds // 3 if request.report_seconds is None else request.report_seconds
    clock = Timing(request.time_zone, request.round_seconds, report_seconds, request.starts_at).clock(now)
    return with_settings(opening_game(town or _town(request.map), setup, clock, now), setup.rules, options)


def opening_game(town: BoardFile, setup: Setup, clock: Clock, now: float) -> Game:
    """With a new id and new links."""
    actors = [Actor(Role.CAPTAIN, team.id) for team in setup.teams]
    actors += [Actor(Role.REFEREE, str(seat)) for seat in range(1, REFEREES + 1)]
    play = Play(clock, State.opening(team.id for team in setup.teams))
    return Game(id=new_id(), created_at=now, town=town, setup=setup, play=play, accesses=tuple(map(new_access, actors)))


def _town(board: dict[str, Any] | None) -> BoardFile:
    try:
        return demo_board() if board is None else parse_board(board)
    except RefusalError as refusal:
        raise refusal.inside("in_board") from None


def _teams(requested: list[NewTeam], rules: Rules) -> tuple[Team, ...]:
    asked = [each.colour for each in requested]
    colours = [each.colour or (each.id if each.id in COLOURS and each.id not in asked else None) for each in requested]
    symbols = [each.symbol for each in requested]
    teams = []
    for index, each in enumerate(requested):
        colours[index] = colour = colours[index] or free_colour(colours)
        symbols[index] = symbol = symbols[index] or free_symbol(symbols, colour)
        team = with_players(Team(each.id, each.name, colour, symbol, (), ()), each.players, rules=rules)
        for rank in each.deck or ():
            require_rank(f"teams[{index}].deck.{rank}", rank, rules)
        teams.append(team if each.deck is None else with_deck(team, each.deck, rules))
    check_teams(teams)
    return tuple(teams)
