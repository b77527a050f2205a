"""A table at which duels are played, and what the organiser has decided about such tables."""

from dataclasses import dataclass, replace
from enum import StrEnum

from app.duel.moves import Move


@dataclass(frozen=True, slots=True)
class Seat:
    # The digest of a browser's secret. It stays while a bot stands in, so that only its player can come back.
    phone: str | None = None
    is_bot: bool = False
    wants_rematch: bool = False

    @property
    def is_free(self) -> bool:
        return self.phone is None and not self.is_bot

    @property
    def is_person(self) -> bool:
        return self.phone is not None and not self.is_bot


@dataclass(frozen=True, slots=True)
class Sitting:
    """Who sits where, and the duel in play as its seed and its moves."""

    # The phone that opened the table. It need not have a seat.
    host: str
    seats: tuple[Seat, ...]
    # None until every seat is taken.
    seed: int | None = None
    moves: tuple[Move, ...] = ()
    # Since when the table has waited for those whom it waits for now.
    waiting_since: float = 0
    # The final scores of the duels before this one.
    earlier: tuple[tuple[int, int], ...] = ()

    def seat_of(self, phone: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if phone and seat.phone == phone), None)

    def has_member(self, phone: str) -> bool:
        return phone == self.host or self.seat_of(phone) is not None

    def with_seat(self, number: int, seat: Seat) -> "Sitting":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    code: str
    by_guest: bool
    # The text of its own copy of the deck.
    deck: str
    sitting: Sitting
    idle_at: float = 0
    revision: int = 0


class Guests(StrEnum):
    """Who, besides the organiser, may open a table."""

    ANYONE = "anyone"
    FROM_STREET_GAME = "from_street_game"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class DuelOptions:
    guests: Guests = Guests.ANYONE
    most_guest_tables: int = 50
    # The text of an uploaded deck.
    deck: str | None = None
