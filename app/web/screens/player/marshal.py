"""A marshal's page: an adult in the field says who stood in a street."""

from fastapi import APIRouter, Request, Response

from app.services.round.witness.sightings import give_sighting
from app.services.views.teams.marshal import marshal_view
from app.web.auth.roles import Marshal
from app.web.http.forms import Text, Texts
from app.web.live.screen import game_screen

router = APIRouter(prefix="/games/{game_id}/marshal")


@router.get("")
def marshal_page(request: Request, call: Marshal) -> Response:
    return game_screen(request, call.game_id, "player/marshal", lambda game, now: marshal_view(game, call.actor, now))


@router.post("/rounds/{number}/sighting", status_code=204, response_class=Response)
def sighting(call: Marshal, number: int, street: Text, seen: Texts) -> None:
    give_sighting(call, number, street, seen)
