"""The referees' desk: the open round."""

from fastapi import APIRouter, Request, Response

from app.services.desk.judging_reports import rule_on
from app.services.desk.open_questions import let_result_stand
from app.services.desk.publishing import publish
from app.services.desk.timetable import acknowledge_clock_jump, fight_now, start_now
from app.services.round import picks
from app.services.round.placing import save_placements
from app.services.round.reporting import report
from app.services.views.desk.referee import desk_view
from app.web.auth.roles import Referee
from app.web.http.forms import Flag, Note, Number, Text, Texts
from app.web.http.rush import in_a_rush
from app.web.live.screen import game_screen
from app.web.render.templates import notice

router = APIRouter(prefix="/games/{game_id}/desk")


@router.get("")
def desk_page(request: Request, call: Referee) -> Response:
    return game_screen(request, call.game_id, "desk/page", desk_view)


@router.post("/start")
def start(call: Referee) -> Response:
    start_now(call)
    return notice()


@router.post("/clock-jump")
def acknowledge(call: Referee, reschedule: Flag = False) -> Response:
    acknowledge_clock_jump(call, reschedule=reschedule)
    return notice()


@router.post("/rounds/{number}/fight")
def fight(call: Referee, number: int) -> Response:
    fight_now(call, number)
    return notice()


@router.post("/rounds/{number}/stayed-home")
def stayed_home(call: Referee, number: int, team: Text, base_version: Number) -> Response:
    save_placements(call, number, team, (), base_version)
    return notice()


@router.post("/rounds/{number}/report")
def confirm(call: Referee, number: int, team: Text, absent: Texts, base_version: Number, street: Text = "") -> Response:
    report(call, number, team, absent, street or None, base_version)
    return notice()


@router.post("/rounds/{number}/ruling")
def rule(
    call: Referee,
    number: int,
    team: Text,
    amendment: Number,
    accept: Flag,
    base_version: Number,
    overrule: Flag = False,
) -> Response:
    rule_on(call, number, team, amendment, accept=accept, overrule=overrule, base_version=base_version)
    return notice()


@router.post("/rounds/{number}/pick")
def pick(call: Referee, number: int, player: Text, hypnotises: Text, base_version: Number) -> Response:
    picks.record_pick(call, number, player, hypnotises, base_version)
    return notice()


@router.post("/rounds/{number}/lots")
def draw_lots(call: Referee, number: int, player: Text) -> Response:
    picks.draw_lots(call, number, player)
    return notice()


@router.post("/rounds/{number}/lapse")
def lapse(call: Referee, number: int, player: Text) -> Response:
    picks.let_lapse(call, number, player)
    return notice()


@router.post("/rounds/{number}/lapse/undo")
def undo_lapse(call: Referee, number: int, player: Text) -> Response:
    picks.undo_lapse(call, number, player)
    return notice()


@in_a_rush(router.post("/rounds/{number}/publish"), is_save=False)
def publish_round(
    call: Referee, number: int, base_version: Number, keep_time: Flag = False, was_warned: Flag = True
) -> Response:
    publish(call, number, base_version, postpone=not keep_time, was_warned=was_warned)
    return notice()


@router.post("/questions/{number}")
def answer_question(call: Referee, number: int, note: Note) -> Response:
    let_result_stand(call, number, note)
    return notice()
