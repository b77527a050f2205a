"""The desk's teams: players and cards that come and go, and links for new phones."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.models.access import Actor, Role
from app.reading import SHORT_NAME_LENGTH
from app.refusals import InvalidError
from app.services.access import links
from app.services.desk.troop import people
from app.web.auth.roles import Referee
from app.web.http.forms import Flag, Text, sentence
from app.web.render.error_answers import names_for
from app.web.render.link_panel import link_panel
from app.web.render.templates import notice
from app.web.screens.desk._side_pages import office_screen

router = APIRouter(prefix="/games/{game_id}/desk/people")

NewRank = Annotated[str | None, Form()]


@router.get("")
def people_page(request: Request, call: Referee) -> Response:
    return office_screen(request, call, "people")


def _done(request: Request) -> Response:
    return notice(names_for(request).gettext("The team is changed."))


@router.post("/join")
def join(request: Request, call: Referee, team: Text, name: Text = "", rank: NewRank = None) -> Response:
    nickname = sentence(name, "name", SHORT_NAME_LENGTH)
    if not nickname:
        raise InvalidError("nickname_missing")
    people.add_player(call, team, nickname, rank)
    return _done(request)


@router.post("/leave")
def leave(request: Request, call: Referee, player: Text) -> Response:
    people.remove_player(call, player)
    return _done(request)


@router.post("/return")
def bring_back(request: Request, call: Referee, player: Text) -> Response:
    people.bring_back(call, player)
    return _done(request)


@router.post("/move")
def move(request: Request, call: Referee, player: Text, team: Text, rank: NewRank = None) -> Response:
    people.move_player(call, player, team, rank)
    return _done(request)


@router.post("/add-card")
def add_card(request: Request, call: Referee, team: Text, rank: Annotated[str, Form()]) -> Response:
    people.add_card(call, team, rank)
    return _done(request)


@router.post("/retire-card")
def retire_card(request: Request, call: Referee, team: Text, card: Text) -> Response:
    people.retire_card(call, team, card)
    return _done(request)


@router.post("/link")
def link(request: Request, call: Referee, role: Annotated[Role, Form()], seat: Text, reissue: Flag = False) -> Response:
    holder = Actor(role, seat)
    return link_panel(request, links.reissue(call, holder) if reissue else links.show_link(call, holder))
