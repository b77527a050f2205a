"""The captain's page as the answer to a doorstep."""

from fastapi import Request, Response

from app.models.game import Game
from app.services.views.teams.captain import captain_view
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import page
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in


def first_page(request: Request, game: Game, team_id: str) -> Response:
    language = language_of(request)
    context = {
        "view": captain_view(with_stand_ins_in(game, language), team_id, site_of(request).backend.now()),
        "names": Names.of(game, language),
        "here": paths.captain(game.id, team_id),
        "live_template": "captain/page_live.html",
    }
    return page(request, "captain/page.html", context)
