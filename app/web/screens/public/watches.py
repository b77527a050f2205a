"""Command time, as large as the screen, to set watches by. It is public, like the projector's map."""

from fastapi import APIRouter, Request, Response

from app.services.views.public import public_view
from app.web.live.screen import game_screen

router = APIRouter()


@router.get("/games/{game_id}/clock")
def clock_page(request: Request, game_id: str) -> Response:
    return game_screen(request, game_id, "organiser/watches", public_view)
