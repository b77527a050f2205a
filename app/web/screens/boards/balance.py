"""The editor's balance test: its progress as a stream, and at the end its report."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from app.maps.balance import Balance, Trial, simulate
from app.maps.drawing.heat import HOTTEST, Measure, heat_levels, highest
from app.refusals import RefusalError
from app.services.boards.library import load_board
from app.services.boards.workshop import Workshop
from app.web.auth.roles import Organiser
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.error_answers import sentence
from app.web.render.templates import render
from app.web.screens.boards._paths import LIBRARY
from app.words.boards import MEASURES, say_kilometres, say_measure, say_share

router = APIRouter(prefix=LIBRARY)


@router.post("/{board_id}/balance")
async def play_bot_games(
    request: Request,
    board_id: str,
    owner: Organiser,
    games: Annotated[int, Query(ge=1, le=1000)] = 200,
    teams: Annotated[int, Query(ge=2, le=8)] = 4,
    players: Annotated[int, Query(ge=1, le=40)] = 8,
) -> Response:
    backend = site_of(request).backend
    town = await run_in_threadpool(load_board, backend, board_id, owner)
    steps = backend.one(Workshop).follow(
        simulate, town.model_copy(update={"backdrop": None}), Trial(games, teams, players)
    )

    async def events() -> AsyncIterator[dict[str, str]]:
        try:
            async with aclosing(steps):
                async for step in steps:
                    if isinstance(step, int):
                        yield {"event": "played", "data": str(step)}
                    else:
                        yield {"event": "report", "data": _report(step, language_of(request))}
        except RefusalError as refusal:
            yield {"event": "refused", "data": sentence(request, refusal)}

    return EventSourceResponse(events(), sep="\n")


def _report(balance: Balance, language: str) -> str:
    measures = [measure for measure in Measure if measure is not Measure.METRES or balance.metres_a_game is not None]
    context = {
        "balance": balance,
        "measures": {measure: MEASURES[measure] for measure in measures},
        "levels": {measure: heat_levels(balance, measure) for measure in measures},
        "tops": {measure: highest(balance, measure) for measure in measures},
        "hottest": HOTTEST,
        "say_measure": say_measure,
        "say_share": say_share,
        "say_kilometres": say_kilometres,
        "Measure": Measure,
    }
    return render("boards/balance.html", language, context)
