"""A referee answers a child's call for help."""

from fastapi import APIRouter, Response

from app.services.desk.troop.help_calls import answer_call
from app.web.auth.roles import Referee
from app.web.render.templates import notice

router = APIRouter(prefix="/games/{game_id}/desk")


@router.post("/help-calls/{number}")
def answer(call: Referee, number: int) -> Response:
    answer_call(call, number)
    return notice()
