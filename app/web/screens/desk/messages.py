"""The desk's announcements, and the number that captains call."""

from fastapi import APIRouter, Request, Response

from app.reading import validate
from app.refusals import InvalidError
from app.services.core.input_shapes import Input
from app.services.desk import announcements
from app.services.organising.creation import Phone
from app.web.auth.roles import Referee
from app.web.http.forms import Text, sentence
from app.web.render.error_answers import names_for
from app.web.render.templates import notice
from app.web.screens.desk._side_pages import office_screen

router = APIRouter(prefix="/games/{game_id}/desk/messages")


class PhoneInput(Input):
    organiser_phone: Phone


@router.get("")
def messages_page(request: Request, call: Referee) -> Response:
    return office_screen(request, call, "messages")


@router.post("")
def announce(call: Referee, text: Text = "", team: Text = "") -> Response:
    message = sentence(text, "text")
    if not message:
        raise InvalidError("message_missing")
    announcements.announce(call, message, team or None)
    return notice()


@router.post("/{number}/withdraw")
def withdraw(call: Referee, number: int) -> Response:
    announcements.withdraw(call, number)
    return notice()


@router.post("/phone")
def set_phone(request: Request, call: Referee, organiser_phone: Text = "") -> Response:
    announcements.set_organiser_phone(call, validate(PhoneInput, {"organiser_phone": organiser_phone}).organiser_phone)
    return notice(names_for(request).gettext("The number is saved."))
