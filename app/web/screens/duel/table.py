"""One table: its lobby, a player's hand, the view for spectators and the history."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import InvalidError
from app.services.duel.opening import close_table
from app.services.duel.playing import ask_for_rematch, choose_territory, commit_robots
from app.services.duel.seating import free_seat, seat_bot, sit_down
from app.services.duel.tables import TableCall, read_table
from app.services.duel.views import table_view
from app.web.auth.duel_roles import Duellist, TableVisitor, keep_phone
from app.web.http.addresses import own_origin, phone_origin
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.screen import Context, live_screen
from app.web.render.templates import go_to, notice
from app.words.duel import DuelWords

router = APIRouter(prefix="/duel/tables/{table_id}")

VISITOR = "visitor"

Territory = Annotated[int | None, Form()]
Robots = Annotated[list[int], Form(default_factory=list)]


@router.get("")
def table_page(request: Request, call: TableVisitor) -> Response:
    """The hand for a player; anybody else watches."""
    # All who have no place at the table see the same, and sitting down loads the page anew.
    phone = call.phone if request.state.sitting.has_member(call.phone) else VISITOR
    return keep_phone(request, _screen(request, call, "duel/table", phone))


@router.get("/view")
def spectators_page(request: Request, call: TableVisitor) -> Response:
    """Shows no hand even in a player's own browser, so that it can go on a projector."""
    return _screen(request, call, "duel/table", None, is_watching=True)


@router.get("/history")
def history_page(request: Request, call: TableVisitor) -> Response:
    return _screen(request, call, "duel/history", None, is_watching="watching" in request.query_params)


@router.post("/seats/{seat}/sit")
def sit(request: Request, call: TableVisitor, seat: int) -> Response:
    sit_down(call, seat)
    return keep_phone(request, go_to(request, f"/duel/tables/{call.table_id}"), call.table_id)


@router.post("/seats/{seat}/free")
def free(call: Duellist, seat: int) -> Response:
    free_seat(call, seat)
    return notice()


@router.post("/seats/{seat}/bot")
def bot(call: Duellist, seat: int) -> Response:
    seat_bot(call, seat)
    return notice()


@router.post("/choose")
def choose(call: Duellist, fight: Text, territory: Territory = None) -> Response:
    if territory is None:
        raise InvalidError("duel_territory_not_open")
    choose_territory(call, fight, territory)
    return notice()


@router.post("/commit")
def commit(call: Duellist, fight: Text, robots: Robots) -> Response:
    commit_robots(call, fight, robots)
    return notice()


@router.post("/rematch")
def rematch(call: Duellist) -> Response:
    ask_for_rematch(call)
    return notice()


@router.post("/close")
def close(request: Request, call: Duellist) -> Response:
    close_table(call.backend, call.table_id, by_phone=call.phone)
    return go_to(request, "/duel")


def _screen(
    request: Request, call: TableCall, screen: str, phone: str | None, *, is_watching: bool = False
) -> Response:
    language, origin = language_of(request), own_origin(request)

    def look() -> tuple[Context, float | None]:
        asked_at, for_phones = call.backend.now(), phone_origin(request, site_of(request).settings)
        view = table_view(read_table(call.backend, call.table_id), phone, asked_at)
        context = {
            "view": view,
            "words": DuelWords(language, view.factions, len(view.seats)),
            "path": f"/duel/tables/{view.id}",
            "origin": for_phones or origin,
            "phones_can_reach": for_phones is not None,
            "is_for_spectators": phone is None,
            # Ends each link out of the view for spectators, so that the way back shows no hand.
            "watching": f"?watching={view.id}" if is_watching else "",
        }
        return context, view.valid_until

    return live_screen(request, call.table_id, screen, look, (phone, origin, is_watching))
