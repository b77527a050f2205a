"""The desk's timetable: pausing, postponing, replaying a round, and the length of the game."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import InvalidError
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.desk import game_length, timetable
from app.services.views.desk.side_pages import office_view
from app.web.auth.roles import Referee, game_of
from app.web.http import paths
from app.web.http.forms import Flag, Note, Number, Reason
from app.web.render.error_answers import names_for
from app.web.render.templates import fragment, go_to, notice
from app.web.screens.desk._side_pages import office_screen

router = APIRouter(prefix="/games/{game_id}/desk")

Moment = Annotated[float | None, Form()]
Rounds = Annotated[int, Form(ge=1, le=MAX_ROUNDS)]


@router.get("/timetable")
def timetable_page(request: Request, call: Referee) -> Response:
    return office_screen(request, call, "timetable")


@router.post("/pause")
def pause(call: Referee, note: Note) -> Response:
    timetable.pause(call, note)
    return notice()


@router.post("/resume")
def resume(call: Referee) -> Response:
    timetable.resume(call)
    return notice()


@router.post("/postpone")
def postpone(call: Referee, fight_at: Moment = None, base_version: Moment = None) -> Response:
    """The page sends the time that it shows as `base_version`, so a retry keeps its key after a live update."""
    if fight_at is None and base_version is None:
        raise InvalidError("field_missing", field="fight_at")
    timetable.postpone(call, base_version if fight_at is None else fight_at)
    return notice()


@router.post("/postpone/undo")
def undo_postponement(call: Referee, base_version: Annotated[float, Form()]) -> Response:
    timetable.undo_postponement(call, base_version)
    return notice()


@router.post("/rounds/{number}/void")
def void(request: Request, call: Referee, number: int, reason: Reason) -> Response:
    timetable.void_round(call, number, reason)
    return go_to(request, paths.desk(call.game_id))


@router.post("/length/question")
def ask_about_events(request: Request, call: Referee, rounds: Rounds) -> Response:
    game = game_of(request, call.game_id)
    if rounds < game.round:
        raise InvalidError("too_few_rounds", round=game.round)
    view = office_view(game, call.actor, call.backend.now())
    unplanned = (each for each in game.rules.specials if each not in view.coming_events.values())
    events = [*view.coming_events.items(), *((0, each) for each in unplanned)]
    context = {"view": view, "rounds": rounds, "events": events}
    return fragment("desk/length.html", names_for(request), context, "#panel-body")


@router.post("/length")
def set_length(
    request: Request,
    call: Referee,
    rounds: Rounds,
    events: Annotated[list[str], Form(default_factory=list)],
    event_rounds: Annotated[list[int], Form(default_factory=list)],
    base_version: Number,
) -> Response:
    """Round 0 leaves an event out."""
    for number in event_rounds:
        if number and event_rounds.count(number) > 1:
            raise InvalidError("two_events", round=number)
    schedule = {number: event for number, event in zip(event_rounds, events, strict=False) if number}
    game_length.set_length(call, rounds, schedule, base_version)
    return go_to(request, paths.desk(call.game_id) + "/timetable")


@router.post("/end")
def end(request: Request, call: Referee, reason: Reason, as_last_round: Flag = False) -> Response:
    game_length.end_now(call, reason, as_last_round=as_last_round)
    return go_to(request, paths.desk(call.game_id))


@router.post("/carry-on")
def carry_on(call: Referee) -> Response:
    game_length.carry_on(call)
    return notice()
