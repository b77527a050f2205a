"""The referee's remote control for the closing ceremony."""

from fastapi import APIRouter, Request, Response

from app.services.desk.ceremony import reveal_place
from app.services.views.desk.ceremony import ceremony_view
from app.web.auth.roles import Referee
from app.web.live.screen import game_screen
from app.web.render.templates import notice

router = APIRouter(prefix="/games/{game_id}/desk/ceremony")


@router.get("")
def ceremony_page(request: Request, call: Referee) -> Response:
    return game_screen(request, call.game_id, "desk/ceremony/page", ceremony_view)


@router.post("/steps/{step}")
def reveal(call: Referee, step: int) -> Response:
    reveal_place(call, step)
    return notice()
