"""A player's moves, and the call for a rematch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from app.duel.moves import Choose, Commit, IllegalMoveError, Move
from app.duel.state import Duel
from app.models.duel import Seat, Sitting
from app.refusals import ConflictError, InvalidError
from app.services.core.write_path import Change
from app.services.duel.progress import fight_mark, with_move
from app.services.duel.tables import Decision, TableCall, change_table, require_dealt, require_member, require_seat

# Right moves at the wrong moment; any other is wrong in itself.
_UNTIMELY = ("duel_already_chosen", "duel_not_chooser", "duel_nothing_chosen", "duel_already_sealed")


def choose_territory(call: TableCall, fight: str, territory: int) -> None:
    _move(call, fight, lambda seat: Choose(seat, territory), "chose", {"territory": territory})


def commit_robots(call: TableCall, fight: str, robots: Sequence[int]) -> None:
    """The log is not told which robots, or how many."""
    _move(call, fight, lambda seat: Commit(seat, tuple(robots)), "committed", {})


def ask_for_rematch(call: TableCall) -> None:
    """It starts when every person at the table has asked. Asking takes one's seat back from a bot."""

    def decide(sitting: Sitting, duel: Duel | None, now: float) -> Decision:
        require_member(sitting, call.phone)
        if not require_dealt(duel).ending:
            raise ConflictError("duel_not_over")
        if sitting.seat_of(call.phone) is None and all(seat.is_bot for seat in sitting.seats):
            # The host asks for the bots.
            seats = tuple(replace(seat, wants_rematch=True) for seat in sitting.seats)
            return Change(replace(sitting, seats=seats), "asked_for_rematch")
        own = require_seat(sitting, call.phone)
        if sitting.seats[own].wants_rematch:
            return None
        since = sitting.waiting_since if any(seat.wants_rematch for seat in sitting.seats) else now
        asked = sitting.with_seat(own, Seat(call.phone, wants_rematch=True))
        return Change(replace(asked, waiting_since=since), "asked_for_rematch")

    change_table(call, decide)


def _move(call: TableCall, fight: str, move: Callable[[int], Move], action: str, details: Mapping[str, object]) -> None:
    def decide(sitting: Sitting, dealt: Duel | None, now: float) -> Decision:
        seat, duel = require_seat(sitting, call.phone), require_dealt(dealt)
        if duel.ending:
            raise ConflictError("duel_over")
        if sitting.seats[seat].is_bot:
            raise ConflictError("duel_bot_plays")
        if fight != fight_mark(sitting, duel):
            raise ConflictError("duel_moved_on")
        try:
            return Change(with_move(sitting, duel, move(seat), now)[0], action, {"fight": fight, **details})
        except IllegalMoveError as error:
            raise (ConflictError if error.code in _UNTIMELY else InvalidError)(error.code) from None

    change_table(call, decide)
