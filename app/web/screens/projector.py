"""The big map, for the square and for parents' phones. It is public, so it gets only public views."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from app.services.views.show import show_view
from app.web.addresses import is_loopback, phone_origin
from app.web.live import game_screen
from app.web.rendering import page
from app.web.roles import game_of
from app.web.show_script import staged
from app.web.site import site_of

router = APIRouter(prefix="/games/{game_id}/map")


@router.get("")
def projector_page(request: Request, game_id: str) -> Response:
    return game_screen(request, game_id, "projector/page", lambda game, now: staged(show_view(game, now)))


@router.get("/addresses")
def addresses(request: Request, game_id: str) -> Response:
    """Apart from the shared stream, because they depend on who asks, and change when the laptop changes network."""
    game = game_of(request, game_id)
    origin = phone_origin(request, site_of(request).settings)
    is_reachable = origin is not None and not is_loopback(urlsplit(origin).hostname or "localhost")
    return page(request, "projector/addresses.html", {"game_id": game.id, "origin": origin if is_reachable else None})
