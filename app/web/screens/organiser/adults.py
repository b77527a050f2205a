"""The organiser issues links to marshals and to more referees, and names them for the log."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from app.models.access import Actor, Role
from app.reading import SHORT_NAME_LENGTH
from app.refusals import InvalidError
from app.services.access import links
from app.web.auth.roles import GameOrganiser
from app.web.http import paths
from app.web.http.forms import Text, sentence
from app.web.render.error_answers import names_for
from app.web.render.templates import notice

router = APIRouter(prefix=paths.ORGANISER + "/games/{game_id}/adults")

AdultRole = Annotated[Literal["marshal", "referee"], Form()]


@router.post("")
def add(request: Request, call: GameOrganiser, role: AdultRole, name: Text = "") -> Response:
    tidied = sentence(name, "name", SHORT_NAME_LENGTH)
    if not tidied:
        raise InvalidError("adult_unnamed")
    links.issue(call, Role(role), tidied)
    return notice(names_for(request).gettext("The link is ready. Tap the name to show it."))


@router.post("/name")
def rename(request: Request, call: GameOrganiser, role: AdultRole, seat: Text, name: Text = "") -> Response:
    links.name_holder(call, Actor(Role(role), seat), sentence(name, "name", SHORT_NAME_LENGTH))
    return notice(names_for(request).gettext("The name is saved."))
