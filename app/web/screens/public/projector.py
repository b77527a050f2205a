"""The big map, for the square and for parents' phones. It is public, so it gets only public views."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from app.services.views.audience.show import show_view
from app.web.auth.roles import game_of
from app.web.http.addresses import is_loopback, phone_origin
from app.web.http.site import site_of
from app.web.live.screen import game_screen
from app.web.render.templates import page
from app.web.screens.public._show_script import staged

router = APIRouter(prefix="/games/{game_id}/map")


@router.get("")
def projector_page(request: Request, game_id: str) -> Response:
    screen = "public/projector/page"
    return game_screen(request, game_id, screen, lambda game, now: staged(show_view(game, now)), is_made_ahead=True)


@router.get("/addresses")
def addresses(request: Request, game_id: str) -> Response:
    """Apart from the shared stream, because they depend on who asks, and change when the laptop changes network."""
    game = game_of(request, game_id)
    origin = phone_origin(request, site_of(request).settings)
    is_reachable = origin is not None and not is_loopback(urlsplit(origin).hostname or "localhost")
    return page(
        request, "public/projector/addresses.html", {"game_id": game.id, "origin": origin if is_reachable else None}
    )
