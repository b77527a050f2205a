"""The public chronicle: the map round by round, the scores, the turning points, the fights and the awards."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.maps.drawing.furniture import copyright_address
from app.services.views.audience.chronicle import ChronicleView, read_chronicle
from app.services.views.keepsakes.turning_points import turning_points
from app.web.auth.roles import game_of
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.in_turn import InTurn
from app.web.render.painted_map import painted_map
from app.web.render.templates import page
from app.web.screens.public._score_chart import score_chart
from app.words.names import Names

router = APIRouter()


@router.get("/games/{game_id}/chronicle")
def chronicle_page(request: Request, game_id: str) -> Response:
    game, backend = game_of(request, game_id), site_of(request).backend

    def make() -> Response:
        context = chronicle_context(read_chronicle(backend, game_id), Names.of(game, language_of(request)))
        return page(request, "public/chronicle/page.html", context)

    return InTurn(request, game_id, make, edition=(game.revision, game.phase(backend.now())))


def chronicle_context(view: ChronicleView, names: Names) -> dict[str, object]:
    """For public/chronicle/story.html. It names no child."""
    history = [chapter.scores for chapter in view.chapters if chapter.scores is not None]
    return {
        "view": view,
        "names": names,
        "chart": score_chart(history) if history else None,
        "replay": _replay(view),
        "final_map": painted_map(view.public),
        "credit_address": copyright_address(view.public.town),
        "turning_points": turning_points(view.chapters) if view.is_finished else [],
        "nicknames": {},
        "tales": {},
    }


def _replay(view: ChronicleView) -> dict[str, Any]:
    """For `paintMap`: the empty town, and then each round."""
    maps = [
        {
            "owners": dict(chapter.owners),
            "cut_off": chapter.cut_off,
            "closed": chapter.closed,
            "fresh": [capture.street for capture in chapter.captures],
        }
        for chapter in view.chapters
    ]
    looks = {team.id: {"colour": team.colour, "symbol": team.symbol} for team in view.public.teams.values()}
    return {"teams": looks, "maps": [{}, *maps]}
