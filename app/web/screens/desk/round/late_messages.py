"""A referee has read a message that came too late."""

from fastapi import APIRouter, Response

from app.services.round.late_messages import mark_seen
from app.web.auth.roles import Referee
from app.web.http.forms import Number
from app.web.render.templates import notice

router = APIRouter(prefix="/games/{game_id}/desk")


@router.post("/late-messages/seen")
def seen(call: Referee, message: Number) -> Response:
    mark_seen(call, message)
    return notice()
