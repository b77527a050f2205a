"""The demo's front page: watch the bots, or take over one of their teams."""

from fastapi import APIRouter, Request, Response

from app.refusals import NotFoundError
from app.services.practice.demo import start_demo, take_over
from app.services.views.public import public_view
from app.web.auth.roles import game_of, page_organiser
from app.web.http.addresses import is_public
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import Site, site_of
from app.web.live.screen import game_screen
from app.web.render.templates import go_to
from app.web.screens.public.home import admit
from app.words.catalogue import translations
from app.words.terms import TEAM_NAMES

router = APIRouter(prefix="/demo")

TEAMS = 4


def open_demo(site: Site, language: str, time_zone: str) -> None:
    gettext = translations(language).gettext
    teams = [gettext(name) for name in TEAM_NAMES.values()][:TEAMS]
    site.demo_game_id = start_demo(site.backend, gettext("Demo game"), teams, time_zone).id


def _demo_id(request: Request) -> str:
    game_id = site_of(request).demo_game_id
    if game_id is None:
        raise NotFoundError("no_such_page")
    return game_id


@router.get("")
def demo_page(request: Request) -> Response:
    return game_screen(request, _demo_id(request), "public/demo/page", public_view)


@router.post("/take-over")
def take_over_team(request: Request, team: Text) -> Response:
    game = game_of(request, _demo_id(request))
    return admit(request, game.id, take_over(site_of(request).backend, game.id, team))


@router.post("/again")
def play_again(request: Request) -> Response:
    game = game_of(request, _demo_id(request))
    if is_public(request):
        page_organiser(request)
    if game.is_finished:
        open_demo(site_of(request), language_of(request), game.setup.options.time_zone)
    return go_to(request, "/demo")
