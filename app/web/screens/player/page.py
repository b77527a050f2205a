"""A player's page, and the quick way into it from a number card."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response

from app.models.access import Role
from app.services.access.tokens import identify, join
from app.services.core.games import read_game
from app.web.auth.roles import PASS_COOKIE, Player, remember
from app.web.http import paths
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.screen import live_screen, valid_until
from app.web.render.templates import page
from app.web.screens.player._pieces import Editions
from app.web.screens.public.home import LAST_SCREEN_COOKIE, admit

router = APIRouter()


@router.get("/games/{game_id}/player")
def player_page(request: Request, call: Player) -> Response:
    token = request.state.token
    return live_screen(request, call.game_id, "player/page", lambda: _look(request, call.game_id, token), token)


@router.get(paths.CARD)
def doorstep(request: Request) -> Response:
    """It holds the page's styles and scripts, and sends the token that its address ends with."""
    return page(request, "player/doorstep.html")


@router.post(paths.CARD)
def enter(request: Request, token: Text) -> Response:
    """Answers with the page itself, since a redirect would cost a slow phone another round trip."""
    game, access = join(site_of(request).backend, token)
    if access.actor.role is not Role.PLAYER:
        return admit(request, game.id, access)
    home = paths.player(game.id)
    context = {**_look(request, game.id, token)[0], "here": home, "live_template": "player/page_live.html"}
    response = page(request, "player/page.html", context)
    response.headers["Content-Location"] = home
    remember(request, response, PASS_COOKIE, token, path=home)
    remember(request, response, LAST_SCREEN_COOKIE, home)
    return response


def _look(request: Request, game_id: str, token: str) -> tuple[Mapping[str, object], float | None]:
    backend = site_of(request).backend
    asked_at = backend.now()
    game = read_game(backend, game_id)
    player = identify(game, token).actor.seat
    edition = backend.one(Editions).of(game, language_of(request), backend.now())
    # The number that the pass was made for names the phone's store, which so outlasts a new code or a new team.
    seat = next(each.actor.seat for each in game.passes if each.token == token)
    context = {"pieces": edition.page_of(player), "names": edition.names, "store": f"{game_id}:{seat}"}
    return context, valid_until(game, asked_at)
