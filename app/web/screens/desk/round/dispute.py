"""A referee weighs a dispute: one street's fight with and without the people in question."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from app.models.desk import Verdict
from app.services.core.games import require_fought
from app.services.desk.disputes import raise_dispute, settle_dispute
from app.services.views.desk.referee import comparison, dispute_view, referees_public_view
from app.web.auth.roles import Referee, game_of
from app.web.http import paths
from app.web.http.forms import Note, Number, Text, Texts
from app.web.live.screen import game_screen
from app.web.render.error_answers import names_for
from app.web.render.templates import fragment, go_to

router = APIRouter(prefix="/games/{game_id}/desk")


@router.get("/dispute")
def dispute_page(request: Request, call: Referee, street: str) -> Response:
    return game_screen(request, call.game_id, "desk/dispute", lambda game, now: dispute_view(game, street, now), street)


@router.get("/rounds/{number}/comparison")
def compare(
    request: Request,
    call: Referee,
    number: int,
    street: str,
    players: Annotated[list[str], Query(default_factory=list)],
) -> Response:
    game, now = game_of(request, call.game_id), call.backend.now()
    require_fought(game, number, now)
    context = {"game": referees_public_view(game, now), "comparison": comparison(game, street, players)}
    return fragment("desk/dispute_comparison.html", names_for(request), context | {"is_chosen": bool(players)})


@router.post("/rounds/{number}/dispute")
def rule(
    call: Referee,
    request: Request,
    number: int,
    street: Text,
    players: Texts,
    verdict: Annotated[Literal["counted", "struck", "open"], Form()],
    note: Note,
    base_version: Number,
) -> Response:
    if verdict == "open":
        raise_dispute(call, number, street, note, players)
    else:
        settle_dispute(call, number, street, players, Verdict(verdict), note, base_version)
    return go_to(request, paths.desk(call.game_id))
