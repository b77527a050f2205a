"""What a player's outbox brings. Its page shows the effect, so an answer has no body."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.models.sighting import Position
from app.services.desk.disputes import raise_dispute
from app.services.desk.troop.help_calls import call_for_help, withdraw_call
from app.services.round.picks import record_pick
from app.services.round.witness.sightings import give_sighting, tell_position
from app.web.auth.roles import Player
from app.web.http.forms import Note, Text, Texts

router = APIRouter(prefix="/games/{game_id}/player", default_response_class=Response)


@router.post("/rounds/{number}/sighting", status_code=204)
def sighting(call: Player, number: int, street: Text, seen: Texts) -> None:
    give_sighting(call, number, street, seen)


@router.post("/rounds/{number}/pick", status_code=204)
def pick(call: Player, number: int, player: Text, hypnotises: Text) -> None:
    record_pick(call, number, player, hypnotises)


@router.post("/rounds/{number}/objection", status_code=204)
def objection(call: Player, number: int, street: Text, note: Note) -> None:
    raise_dispute(call, number, street, note)


@router.post("/rounds/{number}/position", status_code=204)
def position(call: Player, number: int, verdict: Annotated[Position, Form()]) -> None:
    tell_position(call, number, verdict)


@router.post("/help", status_code=204)
def ask_for_help(call: Player) -> None:
    call_for_help(call)


@router.post("/help/withdraw", status_code=204)
def take_back(call: Player) -> None:
    withdraw_call(call)
