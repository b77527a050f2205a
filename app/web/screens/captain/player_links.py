"""A captain shows a child its own link, or replaces it."""

from fastapi import APIRouter, Request, Response

from app.models.access import Access, Actor, Role
from app.services.access import links
from app.services.views.teams.player_links import player_links_view
from app.web.auth.roles import Captain, game_of
from app.web.http import paths
from app.web.http.forms import Text
from app.web.render.error_answers import names_for
from app.web.render.link_panel import link_context
from app.web.render.templates import fragment, page

router = APIRouter(prefix="/games/{game_id}/teams/{team_id}/player-links")


@router.get("")
def player_links_page(request: Request, call: Captain, team_id: str) -> Response:
    view = player_links_view(game_of(request, call.game_id), team_id)
    context = {"view": view, "names": names_for(request), "back": paths.captain(call.game_id, team_id)}
    return page(request, "captain/player_links.html", context)


@router.post("/show")
def show(request: Request, call: Captain, player: Text) -> Response:
    return _panel(request, call, links.show_link(call, Actor(Role.PLAYER, player)), is_new=False)


@router.post("/reissue")
def reissue(request: Request, call: Captain, player: Text) -> Response:
    return _panel(request, call, links.reissue(call, Actor(Role.PLAYER, player)), is_new=True)


def _panel(request: Request, call: Captain, access: Access, *, is_new: bool) -> Response:
    back = paths.captain(call.game_id, call.actor.seat)
    context = link_context(request, access) | {"back": back, "is_new": is_new}
    number = access.actor.seat.rpartition("/")[2]
    return fragment("captain/player_link.html", names_for(request), context, f"#link-{number}")
