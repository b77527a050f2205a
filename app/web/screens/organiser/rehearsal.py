"""Starting a rehearsal, and the reset after it."""

from fastapi import APIRouter, Request, Response

from app.rules.clock import Phase
from app.services.organising.rehearsal import rehearse, reset
from app.services.organising.rehearsal_changes import Setting
from app.services.views.organiser import organiser_view
from app.web.auth.roles import GameOrganiser, game_of
from app.web.http import paths
from app.web.render.templates import go_to, page
from app.web.setup_forms.fields import Posted
from app.words.catalogue import N_

router = APIRouter(prefix=f"{paths.ORGANISER}/games/{{game_id}}")

QUICKEST_SECONDS, SLOWEST_SECONDS = 10, 3600


@router.get("/rehearsal")
def rehearsal_page(request: Request, call: GameOrganiser) -> Response:
    view = organiser_view(game_of(request, call.game_id), call.backend.now())
    if view.public.phase is not Phase.WAITING:
        return go_to(request, paths.organised(call.game_id))
    return page(request, "organiser/rehearsal.html", {"view": view})


@router.post("/rehearsal")
def start_rehearsal(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    seconds = fields.number("round_seconds", N_("Pace"), QUICKEST_SECONDS, SLOWEST_SECONDS)
    rehearse(call, fields.texts("captained"), seconds, auto_publish=fields.flag("auto_publish"))
    return go_to(request, paths.organised(call.game_id))


@router.post("/reset")
def reset_game(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    # A change that the page did not show yet was not unticked, and so is kept.
    unticked = set(fields.texts("offered")) - set(fields.texts("keep"))
    reset(call, fields.number("run", "run", 0, 10**9), [setting for setting in Setting if setting in unticked])
    return go_to(request, paths.organised(call.game_id))
