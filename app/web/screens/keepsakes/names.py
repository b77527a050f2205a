"""Removing the children's names from a finished game."""

from fastapi import APIRouter, Request, Response

from app.refusals import InvalidError
from app.services.organising.removing_names import name_removal, other_named_games, remove_names, require_really_over
from app.web.auth.roles import GameOrganiser, game_of
from app.web.http import paths
from app.web.render.templates import go_to, page
from app.web.setup_forms.fields import Posted

router = APIRouter(prefix=paths.ORGANISER + "/games/{game_id}")


@router.get("/remove-names")
def names_page(request: Request, call: GameOrganiser) -> Response:
    game = game_of(request, call.game_id)
    require_really_over(game)
    context = {
        "title": game.setup.name,
        "home": paths.organised(game.id),
        "removal": name_removal(call.backend, game.id),
        "other_games": other_named_games(call.backend, game),
        "is_on_postgresql": call.backend.database.is_shared,
    }
    return page(request, "keepsakes/names.html", context)


@router.get("/remove-names/progress")
def progress(request: Request, call: GameOrganiser) -> Response:
    return page(request, "keepsakes/names_progress.html", {"removal": name_removal(call.backend, call.game_id)})


@router.post("/remove-names")
def remove(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    if not fields.flag("confirmed"):
        raise InvalidError("removal_unconfirmed")
    remove_names(call)
    return go_to(request, f"{paths.organised(call.game_id)}/remove-names")
