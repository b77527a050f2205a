"""The first step of the set-up, which creates a game with the usual settings."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.maps.board_file import demo_board
from app.models.setup import Options, Setup, Team
from app.refusals import InvalidError
from app.rules.clock import Clock
from app.rules.house_rules import Rules
from app.services.organising.creation import add_game, opening_game
from app.services.organising.schedule import zone_named
from app.services.organising.steps import Step
from app.services.teams.assembling import COLOURS, SYMBOLS, USUAL_PLAYERS, USUAL_TEAMS, with_size
from app.services.themes.game_theme import with_variant
from app.services.themes.library import load_theme, own_themes
from app.services.themes.shipped import CLASSIC_ID, is_classic, shipped_themes
from app.web.auth.roles import Organiser, request_key
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import go_to, page
from app.web.screens.organiser.setup import step_path
from app.web.setup_forms.answers import chosen_board, game_name, listed_board
from app.web.setup_forms.fields import Fields, Posted
from app.web.setup_forms.questions import board_choices
from app.words.organising import STEPS
from app.words.terms import TEAM_NAMES

router = APIRouter(prefix=f"{paths.ORGANISER}/new")


@router.get("")
def form_page(request: Request, owner: Organiser, board: str = "demo", theme: str = CLASSIC_ID) -> Response:
    backend = site_of(request).backend
    town = listed_board(board, backend, owner)
    chosen = {"chosen": board if town else "demo", "town": town or demo_board()}
    offered = {**shipped_themes(language_of(request)), **own_themes(backend, owner)}
    themes = {"themes": {key: each.theme.title for key, each in offered.items()}, "chosen_theme": theme}
    return page(request, "organiser/new.html", {**board_choices(backend, owner), **chosen, **themes, "steps": STEPS})


@router.get("/board")
def board_picture(request: Request, owner: Organiser, board: str) -> Response:
    town = listed_board(board, site_of(request).backend, owner) or demo_board()
    return page(request, "organiser/board_picture.html", {"town": town})


@router.post("")
def create(request: Request, owner: Organiser, fields: Posted) -> Response:
    backend = site_of(request).backend
    options = Options(time_zone=_browsers_zone(fields), language="cs" if fields.names.language == "cs" else "en")
    setup = Setup(game_name(fields), _usual_teams(fields), Rules(), options)
    game = opening_game(chosen_board(fields, backend, owner) or demo_board(), setup, Clock(), backend.now())
    variant = load_theme(backend, fields.raw("theme") or CLASSIC_ID, owner, options.language)
    if not is_classic(variant):
        game = with_variant(game, replace(variant, theme=replace(variant.theme, title=setup.name)))
    game = add_game(backend, replace(game, owner=owner), request_key(request))
    return go_to(request, step_path(game.id, Step.TEAMS))


def _usual_teams(fields: Fields) -> tuple[Team, ...]:
    empty = (
        Team(colour, fields.names.gettext(TEAM_NAMES[colour]), colour, symbol, (), ())
        for colour, symbol in zip(COLOURS[:USUAL_TEAMS], SYMBOLS, strict=False)
    )
    return tuple(with_size(team, USUAL_PLAYERS, fields.stand_in) for team in empty)


def _browsers_zone(fields: Fields) -> str:
    """The organiser did not type it, so one that is unknown here is not refused. The timetable shows the result."""
    try:
        return zone_named(fields.text("time_zone")).key
    except InvalidError:
        return Options().time_zone
