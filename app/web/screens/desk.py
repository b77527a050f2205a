"""The referees' desk."""

from fastapi import APIRouter, Request, Response

from app.services.picks import record_pick
from app.services.publishing import publish
from app.services.timetable import fight_now, start_now
from app.services.views.referee import desk_view
from app.web.forms import Flag, Number, Text
from app.web.live import game_screen
from app.web.rendering import notice
from app.web.roles import Referee

router = APIRouter(prefix="/games/{game_id}/desk")


@router.get("")
def desk_page(request: Request, call: Referee) -> Response:
    return game_screen(request, call.game_id, "desk/page", desk_view)


@router.post("/start")
def start(call: Referee) -> Response:
    start_now(call)
    return notice()


@router.post("/rounds/{number}/fight")
def fight(call: Referee, number: int) -> Response:
    fight_now(call, number)
    return notice()


@router.post("/rounds/{number}/pick")
def pick(call: Referee, number: int, player: Text, hypnotises: Text, base_version: Number) -> Response:
    record_pick(call, number, player, hypnotises, base_version)
    return notice()


@router.post("/rounds/{number}/publish")
def publish_round(call: Referee, number: int, base_version: Number, keep_time: Flag = False) -> Response:
    publish(call, number, base_version, postpone=not keep_time)
    return notice()
