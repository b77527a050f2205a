"""What a captain tells the desk: the report after a fight, requests, disputes and the roll call."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import ConflictError
from app.services.access.tokens import access_of
from app.services.core.games import read_game
from app.services.desk.disputes import raise_dispute
from app.services.desk.troop import safety
from app.services.round.reporting import report, request_change
from app.services.round.witness.sightings import give_sighting
from app.web.auth.roles import Captain, game_of
from app.web.http import paths
from app.web.http.forms import Flag, Note, Slip, Text, Texts
from app.web.render.error_answers import names_for
from app.web.render.link_panel import link_context
from app.web.render.templates import go_to, notice, page

router = APIRouter(prefix="/games/{game_id}/teams/{team_id}")

# How far a phone's command time may be behind the server's.
CLOCK_ERROR_SECONDS = 2

Version = Annotated[int | None, Form()]


@router.post("/rounds/{number}/report")
def send_report(
    call: Captain,
    team_id: str,
    number: int,
    absent: Texts,
    base_version: Version = None,
    shown: Slip = (),  # type: ignore[assignment]
) -> Response:
    report(call, number, team_id, absent, base_version=base_version, shown=shown)
    return notice()


@router.get("/request")
def request_page(request: Request, call: Captain, team_id: str) -> Response:
    """The form is part of the captain's page, so that it is there with no signal."""
    return go_to(request, f"{paths.captain(call.game_id, team_id)}#request")


@router.post("/rounds/{number}/request")
def send_request(
    request: Request,
    call: Captain,
    team_id: str,
    number: int,
    lines: Slip,
    note: Note,
    base_version: Version = None,
    changed: Annotated[tuple[str, ...], Form()] = (),
) -> Response:
    request_change(call, number, team_id, lines, note, base_version, changed)
    # An outbox stays on its page.
    return notice() if call.made_at else go_to(request, paths.captain(call.game_id, team_id))


@router.post("/rounds/{number}/sighting")
def answer_for_squad(call: Captain, number: int, street: Text, seen: Texts) -> Response:
    give_sighting(call, number, street, seen)
    return notice()


@router.post("/rounds/{number}/dispute")
def dispute(call: Captain, number: int, street: Text, note: Note) -> Response:
    raise_dispute(call, number, street, note)
    return notice()


@router.post("/roll-call")
def answer_roll_call(call: Captain, players: Texts, present: Flag) -> Response:
    roll = read_game(call.backend, call.game_id).play.roll_call
    # A tick that has waited on a phone since an earlier roll call says nothing of where the child is now.
    if roll and call.made_at and call.made_at < roll.at - CLOCK_ERROR_SECONDS:
        raise ConflictError("earlier_roll_call")
    safety.mark_present(call, players, present=present)
    return notice()


@router.get("/second-phone")
def second_phone_page(request: Request, call: Captain, team_id: str) -> Response:
    context = link_context(request, access_of(game_of(request, call.game_id), call.actor))
    back = paths.captain(call.game_id, team_id)
    return page(request, "captain/second_phone.html", context | {"names": names_for(request), "back": back})
