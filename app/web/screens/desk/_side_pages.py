"""The desk's side pages share one view."""

from fastapi import Request, Response

from app.services.core.games import Call
from app.services.views.desk.side_pages import office_view
from app.web.live.screen import game_screen


def office_screen(request: Request, call: Call, screen: str) -> Response:
    return game_screen(request, call.game_id, f"desk/{screen}", lambda game, now: office_view(game, call.actor, now))
