"""The public chronicle: the map round by round, the scores, the fights and the awards."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.services.views.audience.chronicle import ChronicleView, read_chronicle
from app.web.auth.roles import game_of
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import page
from app.web.screens.public._score_chart import score_chart
from app.words.names import Names

router = APIRouter()


@router.get("/games/{game_id}/chronicle")
def chronicle_page(request: Request, game_id: str) -> Response:
    names = Names.of(game_of(request, game_id), language_of(request))
    view = read_chronicle(site_of(request).backend, game_id)
    history = [chapter.scores for chapter in view.chapters if chapter.scores is not None]
    chart = score_chart(history) if history else None
    return page(
        request, "public/chronicle/page.html", {"view": view, "names": names, "chart": chart, "replay": _replay(view)}
    )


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
