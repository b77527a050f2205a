"""The captain's practice: the planner's own page and requests, one level down, answered from a cookie.

The scripts name their requests, outbox and draft after the page's address, so none mixes with the real game's.
"""

from hashlib import blake2b
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from app.models.game import Game
from app.services.core.games import Call
from app.services.core.input_shapes import PlacementsInput
from app.services.practice.practising import is_open, publish_round, require_open, resume
from app.services.practice.progress import Progress, Step
from app.services.views.teams.captain import captain_view
from app.web.auth.roles import Captain, cookie, remember
from app.web.http import paths
from app.web.http.forms import Text, Texts
from app.web.http.language import language_of
from app.web.live.in_turn import InTurn
from app.web.render.error_answers import names_for
from app.web.render.script_data import receipt
from app.web.render.templates import notice, page, render
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in

router = APIRouter(prefix="/games/{game_id}/teams/{team_id}/practice")

COOKIE = "practice"
LIVE_PART = "captain/practice/page_live.html"


async def _progress(request: Request) -> Progress:
    return Progress.from_text(cookie(request, COOKIE))


Kept = Annotated[Progress, Depends(_progress)]


def _keeping(request: Request, call: Call, progress: Progress, response: Response | None = None) -> Response:
    response = response or notice()
    remember(request, response, COOKIE, progress.as_text(), paths.practice(call.game_id, call.actor.seat))
    return response


@router.get("")
def practice_page(request: Request, call: Captain, team_id: str, progress: Kept, live: str = "") -> Response:
    real: Game = request.state.game
    language, now = language_of(request), call.backend.now()
    if not live and not is_open(real, now):
        return RedirectResponse(paths.captain(call.game_id, team_id), 303)
    require_open(real, now)

    def context() -> dict[str, object]:
        practice = resume(call, progress)
        game = with_stand_ins_in(practice.game, language)
        return {
            "view": captain_view(game, team_id, now),
            "names": Names.of(game, language),
            "is_reported": practice.progress.step is Step.REPORTED,
            "live_template": LIVE_PART,
        }

    if not live:
        return InTurn(request, real.id, lambda: page(request, "captain/practice/page.html", context()), progress)
    # A stream would go on showing the cookie that opened it, so the page asks instead.
    if live == "stream":
        return Response(status_code=204)
    state = f"{real.revision} {language} {progress.as_text()}"
    tag = f'"{blake2b(state.encode(), digest_size=12).hexdigest()}"'
    headers = {"ETag": tag, "X-Now": f"{now:.3f}", "No-Streams": "1"}
    if request.headers.get("if-none-match", "").removeprefix("W/") == tag:
        return Response(status_code=304, headers=headers)
    return InTurn(request, real.id, lambda: HTMLResponse(render(LIVE_PART, language, context()), headers=headers), tag)


@router.get("/scenery.svg")
def practice_scenery(call: Captain, team_id: str) -> Response:
    return RedirectResponse(f"{paths.captain(call.game_id, team_id)}/scenery.svg", 303)


@router.put("/rounds/{number}/placements")
def save_practice(request: Request, call: Captain, progress: Kept, number: int, body: PlacementsInput) -> Response:
    progress = resume(call, progress).saved(number, body.to_placements(), call.arrived_at)
    sheet = resume(call, progress).game.sheet(call.actor.seat)
    return _keeping(request, call, progress, JSONResponse(receipt(sheet, number, names_for(request))))


@router.post("/rounds/{number}/fight")
def fight_in_practice(request: Request, call: Captain, progress: Kept, number: int) -> Response:
    return _keeping(request, call, resume(call, progress).fought(number))


@router.post("/rounds/{number}/pick")
def pick_in_practice(
    request: Request, call: Captain, progress: Kept, number: int, player: Text, hypnotises: Text
) -> Response:
    return _keeping(request, call, resume(call, progress).picked(number, player, hypnotises))


@router.post("/rounds/{number}/report")
def report_in_practice(request: Request, call: Captain, progress: Kept, number: int, absent: Texts) -> Response:
    return _keeping(request, call, resume(call, progress).reported(number, absent))


@router.post("/rounds/{number}/publish")
def publish_in_practice(request: Request, call: Captain, progress: Kept, number: int) -> Response:
    return _keeping(request, call, publish_round(call, progress, number))


@router.post("/again")
def practise_again(request: Request, call: Captain, progress: Kept) -> Response:
    current = resume(call, progress).progress
    return _keeping(request, call, current.afresh(current.edition))
