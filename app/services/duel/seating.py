"""Taking and leaving seats, and handing them to bots."""

from dataclasses import replace

from app.duel.state import Duel
from app.models.duel import Seat, Sitting
from app.refusals import ConflictError, ForbiddenError, NotFoundError
from app.services.core.write_path import Change
from app.services.duel.progress import abandoned_seats
from app.services.duel.tables import Decision, TableCall, change_table, require_member


def sit_down(call: TableCall, number: int) -> None:
    """Takes a free seat, moves to it from another, or takes one's own back from a bot."""

    def decide(sitting: Sitting, duel: Duel | None, now: float) -> Decision:
        seat, own = _seat(sitting, number), sitting.seat_of(call.phone)
        seated = sitting.with_seat(number, Seat(call.phone))
        if own == number:
            return Change(replace(seated, waiting_since=now), "came_back") if seat.is_bot else None
        _require_lobby(duel)
        if not seat.is_free:
            raise ConflictError("duel_seat_taken")
        return Change(seated if own is None else seated.with_seat(own, Seat()), "sat_down", {"seat": number})

    change_table(call, decide)


def free_seat(call: TableCall, number: int) -> None:
    """Before the deal: one's own seat or a bot's. The host may free any."""

    def decide(sitting: Sitting, duel: Duel | None, now: float) -> Decision:
        require_member(sitting, call.phone)
        seat = _seat(sitting, number)
        _require_lobby(duel)
        if seat.is_person and call.phone not in (seat.phone, sitting.host):
            raise ForbiddenError("duel_host_only")
        return None if seat.is_free else Change(sitting.with_seat(number, Seat()), "freed_seat", {"seat": number})

    change_table(call, decide)


def seat_bot(call: TableCall, number: int) -> None:
    """In a free seat; once the cards are dealt, in one's own or in one that was abandoned."""

    def decide(sitting: Sitting, duel: Duel | None, now: float) -> Decision:
        require_member(sitting, call.phone)
        seat = _seat(sitting, number)
        if seat.is_bot:
            return None
        if duel is None and not seat.is_free:
            raise ConflictError("duel_seat_taken")
        if duel and seat.phone != call.phone and number not in abandoned_seats(sitting, duel, now):
            raise ConflictError("duel_seat_not_abandoned")
        return Change(sitting.with_seat(number, Seat(seat.phone, is_bot=True)), "seated_bot", {"seat": number})

    change_table(call, decide)


def _seat(sitting: Sitting, number: int) -> Seat:
    if not 0 <= number < len(sitting.seats):
        raise NotFoundError("duel_no_such_seat")
    return sitting.seats[number]


def _require_lobby(duel: Duel | None) -> None:
    if duel is not None:
        raise ConflictError("duel_already_dealt")
