"""The desk's roll call, and the emergency look at where everyone was sent."""

from fastapi import APIRouter, Request, Response

from app.services.desk.troop import safety
from app.services.views.desk.referee import referees_public_view
from app.web.auth.roles import Referee, game_of
from app.web.http.forms import Flag, Note, Texts
from app.web.render.error_answers import names_for
from app.web.render.templates import fragment, notice
from app.web.screens.desk._side_pages import office_screen

router = APIRouter(prefix="/games/{game_id}/desk/safety")


@router.get("")
def safety_page(request: Request, call: Referee) -> Response:
    return office_screen(request, call, "safety")


@router.post("/roll-call/start")
def start(call: Referee) -> Response:
    safety.start_roll_call(call)
    return notice()


@router.post("/roll-call")
def mark(call: Referee, players: Texts, present: Flag) -> Response:
    safety.mark_present(call, players, present=present)
    return notice()


@router.post("/roll-call/end")
def end(call: Referee) -> Response:
    safety.end_roll_call(call)
    return notice()


@router.post("/look")
def look(request: Request, call: Referee, note: Note) -> Response:
    game = referees_public_view(game_of(request, call.game_id), call.backend.now())
    context = {"game": game, "teams": safety.look_for_players(call, note)}
    return fragment("desk/whereabouts.html", names_for(request), context, "#panel-body")
