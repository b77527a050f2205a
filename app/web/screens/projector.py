"""The big map. It is public, so it gets the public view and nothing else."""

from fastapi import APIRouter, Request, Response

from app.services.views.public import public_view
from app.web.live import game_screen

router = APIRouter()


@router.get("/games/{game_id}/map")
def projector_page(request: Request, game_id: str) -> Response:
    return game_screen(request, game_id, "projector/page", public_view)
