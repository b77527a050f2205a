"""A referee enters one team's placement, from dictation or from its slip."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.models.sheet import moves_between
from app.refusals import ConflictError
from app.services.round.placing import save_placements
from app.services.views.desk.referee import entry_view
from app.web.auth.roles import Referee, game_of
from app.web.http import paths
from app.web.http.forms import Number, Slip, Text
from app.web.live.screen import game_screen
from app.web.render.error_answers import names_for
from app.web.render.templates import go_to, render

router = APIRouter(prefix="/games/{game_id}/desk/teams/{team_id}")


@router.get("")
def entry_page(request: Request, call: Referee, team_id: str) -> Response:
    return game_screen(request, call.game_id, "desk/entry", lambda game, now: entry_view(game, team_id, now), team_id)


@router.post("/rounds/{number}")
def enter(
    request: Request,
    call: Referee,
    team_id: str,
    number: int,
    base_version: Number,
    placements: Slip,
    overwrite: Text = "",
) -> Response:
    """`overwrite` is the version that the referee saw in a conflict and chose to replace."""
    try:
        version = int(overwrite) if overwrite.isdecimal() and len(overwrite) < 10 else base_version
        save_placements(call, number, team_id, placements, version)
    except ConflictError as refusal:
        if refusal.code != "sheet_changed":
            raise
        view, names = entry_view(game_of(request, call.game_id), team_id, call.backend.now()), names_for(request)
        context = {"view": view, "names": names, "moves": moves_between(view.at_desk.sheet.placements, placements)}
        html = render("desk/entry_conflict.html", names.language, context)
        return HTMLResponse(html, 409, headers={"HX-Retarget": "#conflict", "HX-Reswap": "innerHTML show:top"})
    return go_to(request, paths.desk(call.game_id))
