"""The desk's corrections: taking a round back, owners, points, closed streets, and what an old mistake changed."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.models.game import Game
from app.services.desk import corrections
from app.services.desk.older_mistakes import publications_from, what_if
from app.services.desk.publishing import reopen
from app.services.views.desk.referee import referees_public_view
from app.services.views.desk.side_pages import closing, office_view
from app.services.views.desk.slip import published_slip_view
from app.web.auth.roles import Referee, game_of
from app.web.http import paths
from app.web.http.forms import Number, Reason, Slip, Text, sentence
from app.web.live.screen import game_screen
from app.web.render.error_answers import names_for
from app.web.render.templates import fragment, go_to, notice
from app.web.screens.desk._side_pages import office_screen

router = APIRouter(prefix="/games/{game_id}/desk")

Points = Annotated[int, Form(ge=-corrections.MAX_POINTS, le=corrections.MAX_POINTS)]


@router.get("/corrections")
def corrections_page(request: Request, call: Referee) -> Response:
    return office_screen(request, call, "corrections")


@router.post("/rounds/{number}/reopen")
def take_back(request: Request, call: Referee, number: int, reason: Reason) -> Response:
    reopen(call, number, reason)
    return go_to(request, paths.desk(call.game_id))


@router.post("/corrections/owner")
def set_owner(
    request: Request, call: Referee, street: Text, reason: Reason, base_version: Number, team: Text = ""
) -> Response:
    corrections.set_owner(call, street, team or None, reason, base_version)
    return notice(names_for(request).gettext("The owner is set."))


@router.post("/corrections/points")
def adjust(
    request: Request,
    call: Referee,
    team: Text,
    points: Points,
    sign: Text,
    reason: Reason,
    base_version: Number,
    mends: Text = "",
) -> Response:
    """The sign is apart, because a phone's number pad may have no minus."""
    mistake = sentence(mends, "mends") or None
    corrections.adjust_points(call, team, -points if sign == "minus" else points, reason, base_version, mends=mistake)
    return notice(names_for(request).gettext("The points are adjusted."))


@router.get("/corrections/closing")
def preview_closing(request: Request, call: Referee, street: str) -> Response:
    game = game_of(request, call.game_id)
    context = {"view": office_view(game, call.actor, call.backend.now()), "closing": closing(game, street)}
    return fragment("desk/closing.html", names_for(request), context, "#panel-body")


@router.post("/corrections/close")
def close(request: Request, call: Referee, street: Text, reason: Reason) -> Response:
    corrections.close_street(call, street, reason)
    return go_to(request, paths.desk(call.game_id) + "/corrections")


@router.post("/corrections/{number}/revert")
def revert(request: Request, call: Referee, number: int, reason: Reason) -> Response:
    corrections.revert(call, number, reason)
    return notice(names_for(request).gettext("The correction is reverted."))


@router.get("/hindsight")
def hindsight_page(request: Request, call: Referee, round: int, team: str) -> Response:
    def view(game: Game, now: float) -> object:
        slip = published_slip_view(game, publications_from(call.backend, game, round)[0], team)
        return {"public": referees_public_view(game, now), "slip": slip, "round": round, "team": team}

    return game_screen(request, call.game_id, "desk/hindsight", view, (round, team))


@router.post("/rounds/{number}/hindsight")
def weigh(request: Request, call: Referee, number: int, team: Text, lines: Slip) -> Response:
    game = game_of(request, call.game_id)
    view = office_view(game, call.actor, call.backend.now())
    context = {"view": view, "round": number, "hindsight": what_if(call.backend, game, number, team, lines)}
    return fragment("desk/hindsight_result.html", names_for(request), context, "#panel-body")
