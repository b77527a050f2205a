"""The editor's balance test: a stream of its progress, its report, and then the changes that would help."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from app.maps.balance import Balance, Trial
from app.maps.board_file import BoardFile
from app.maps.drawing.heat import HOTTEST, Measure, heat_levels, highest
from app.maps.editing.advice import Change, Trying, judge
from app.maps.verdict import Concern, concerns_of
from app.refusals import RefusalError
from app.services.boards.editing import open_board
from app.services.boards.workshop import Workshop
from app.web.auth.roles import Organiser
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.error_answers import sentence
from app.web.render.templates import render
from app.web.screens.boards._paths import LIBRARY
from app.words.boards import MEASURES, say_kilometres, say_measure, say_share
from app.words.verdicts import VERDICTS, say_change, say_concern, say_effects, verdict_of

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
    layout = (await run_in_threadpool(open_board, backend, board_id, owner)).layout
    town, language = await run_in_threadpool(layout.as_board), language_of(request)
    # Without what it has cached, which would be sent along.
    steps = backend.one(Workshop).follow(judge, layout.changed(), Trial(games, teams, players))

    async def events() -> AsyncIterator[dict[str, str]]:
        concerns: list[Concern] = []
        try:
            async with aclosing(steps):
                async for step in steps:
                    if isinstance(step, int):
                        yield {"event": "played", "data": str(step)}
                    elif isinstance(step, Balance):
                        concerns = concerns_of(town, step)
                        yield {"event": "report", "data": _report(step, concerns, language)}
                    elif isinstance(step, Trying):
                        yield {"event": "trying", "data": f"{step.played} {step.of}"}
                    else:
                        yield {"event": "advice", "data": _advice(step, concerns, town, language)}
        except RefusalError as refusal:
            yield {"event": "refused", "data": sentence(request, refusal)}

    return EventSourceResponse(events(), sep="\n")


def _advice(changes: list[Change], concerns: list[Concern], town: BoardFile, language: str) -> str:
    context = {
        "changes": [
            (each, say_change(each, town.street_names, language), say_effects(each, language)) for each in changes
        ],
        "concerns": concerns,
        "edits_of": lambda change: [edit.model_dump(mode="json") for edit in change.remedy.edits],
    }
    return render("boards/advice.html", language, context)


def _report(balance: Balance, concerns: list[Concern], language: str) -> str:
    measures = [measure for measure in Measure if measure is not Measure.METRES or balance.metres_a_game is not None]
    context = {
        "balance": balance,
        "verdict": verdict_of(concerns),
        "verdicts": VERDICTS,
        "concerns": [say_concern(concern, balance, language) for concern in concerns],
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
