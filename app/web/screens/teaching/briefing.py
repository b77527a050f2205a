"""The briefing's slides, which are public, and the speaker's remote control, which an organiser or a referee holds."""

from functools import partial

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.services.core.games import Call
from app.services.teaching.progress import show_slide
from app.services.views.briefing import briefing_view, speakers_view
from app.web.auth.roles import GameOrganiser, Referee
from app.web.http import paths
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.readings import Reading
from app.web.live.screen import Context, game_screen, live_screen
from app.web.paper.typography import tie_short_words
from app.web.render.templates import notice
from app.words.names import Names

router = APIRouter()


@router.get("/games/{game_id}/briefing")
def briefing_page(request: Request, game_id: str) -> Response:
    backend = site_of(request).backend

    def look() -> tuple[Context, float | None]:
        read = Reading.of(backend, game_id)
        view, names = briefing_view(backend, read.game, read.now), Names.of(read.game, language_of(request))
        return {"view": view, "names": names, "typeset": typeset}, read.valid_until

    def typeset(html: Markup) -> Markup:
        return Markup(tie_short_words(str(html))) if language_of(request) == "cs" else html

    return live_screen(request, game_id, "teaching/briefing", look, None)


@router.get(paths.ORGANISER + "/games/{game_id}/briefing")
def organisers_remote(request: Request, call: GameOrganiser) -> Response:
    return _remote(request, call)


@router.post(paths.ORGANISER + "/games/{game_id}/briefing")
def organiser_shows(call: GameOrganiser, slide: Text) -> Response:
    show_slide(call, slide)
    return notice()


@router.get("/games/{game_id}/desk/briefing")
def referees_remote(request: Request, call: Referee) -> Response:
    return _remote(request, call)


@router.post("/games/{game_id}/desk/briefing")
def referee_shows(call: Referee, slide: Text) -> Response:
    show_slide(call, slide)
    return notice()


def _remote(request: Request, call: Call) -> Response:
    return game_screen(request, call.game_id, "teaching/speaker", partial(speakers_view, call.backend))
