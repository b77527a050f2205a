"""The log, for referees."""

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.services.views.desk.log import read_log
from app.services.views.desk.referee import referees_public_view
from app.web.auth.roles import Referee
from app.web.live.screen import game_screen
from app.words.log import ROUTINE

router = APIRouter()


@router.get("/games/{game_id}/desk/log")
def log_page(request: Request, call: Referee, routine: bool = False) -> Response:
    def view(game: Game, now: float) -> object:
        lines = [line for line in read_log(call.backend, game.id) if routine or line.action not in ROUTINE]
        return {"public": referees_public_view(game, now), "lines": lines, "with_routine": routine}

    return game_screen(request, call.game_id, "desk/log", view, routine)
