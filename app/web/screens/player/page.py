"""A player's page, and the quick way into it from a number card."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.models.access import Access, Role
from app.models.game import Game
from app.rules.placement import team_of
from app.services.access.tokens import join
from app.services.core.backend import Backend
from app.services.views.keepsakes.tales import read_tales
from app.services.views.teams.sources import sources_for_team
from app.web.auth.roles import PASS_COOKIE, Player, remember
from app.web.http import paths
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.screen import Context, kept_while_same, screen_following
from app.web.render.templates import page
from app.web.screens.player._pieces import Editions
from app.web.screens.public.home import LAST_SCREEN_COOKIE, admit

router = APIRouter()


@router.get("/games/{game_id}/player")
def player_page(request: Request, call: Player) -> Response:
    context_of = partial(_context, site_of(request).backend, language_of(request), request.state.token)
    kept = kept_while_same(_sources, context_of)
    return screen_following(request, call.game_id, "player/page", kept, is_made_ahead=True)


@router.get(paths.CARD)
def doorstep(request: Request) -> Response:
    """It holds the page's styles and scripts, and sends the token that its address ends with."""
    return page(request, "player/doorstep.html")


@router.post(paths.CARD)
def enter(request: Request, token: Text) -> Response:
    """Answers with the page itself, since a redirect would cost a slow phone another round trip."""
    backend = site_of(request).backend
    game, access = join(backend, token)
    if access.actor.role is not Role.PLAYER:
        return admit(request, game.id, access)
    home = paths.player(game.id)
    context = _context(backend, language_of(request), token, game, backend.now(), access)
    response = page(request, "player/page.html", {**context, "here": home, "live_template": "player/page_live.html"})
    response.headers["Content-Location"] = home
    remember(request, response, PASS_COOKIE, token, path=home)
    remember(request, response, LAST_SCREEN_COOKIE, home)
    return response


def _sources(game: Game, now: float, holder: object) -> object:
    assert isinstance(holder, Access)
    return holder, sources_for_team(game, team_of(holder.actor.seat), now)


def _context(backend: Backend, language: str, token: str, game: Game, now: float, holder: object) -> Context:
    assert isinstance(holder, Access)
    edition = backend.one(Editions).of(game, language, now)
    # The number that the pass was made for names the phone's store, which so outlasts a new code or a new team.
    seat = next(each.actor.seat for each in game.passes if each.token == token)
    own = edition.page_of(holder.actor.seat, read_tales(backend, game).get(holder.actor.seat))
    return {"live_text": own, "names": edition.names, "store": f"{game.id}:{seat}"}
