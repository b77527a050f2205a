"""A table as one phone, or a spectator, may see it. The duel gets here only as a `Sight`."""

from collections import Counter
from dataclasses import dataclass

from app.duel.cards import SIDES, Faction
from app.duel.counting import Count
from app.duel.sight import Sight, sight_of
from app.duel.state import Fight, leader, side_of
from app.models.duel import Table
from app.services.access import typed_codes
from app.services.core.backend import Backend
from app.services.duel.deck_file import read_deck
from app.services.duel.progress import PATIENCE_SECONDS, abandoned_seats, awaited_seats, duel_at, fight_mark
from app.store import duels


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    is_own: bool
    is_free: bool
    is_bot: bool
    wants_rematch: bool
    is_awaited: bool
    is_abandoned: bool

    @property
    def side(self) -> int:
        return side_of(self.number)


@dataclass(frozen=True, slots=True)
class TableView:
    id: str
    code: str
    by_guest: bool
    factions: tuple[Faction, ...]
    seats: tuple[SeatView, ...]
    is_host: bool
    # None until the deal.
    sight: Sight | None
    fight_mark: str
    earlier: tuple[tuple[int, int], ...]
    # When a seat that is still awaited will count as abandoned.
    valid_until: float | None

    @property
    def own(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.is_own), None)

    @property
    def is_member(self) -> bool:
        return self.is_host or self.own is not None

    @property
    def duel_number(self) -> int:
        return len(self.earlier) + 1

    @property
    def latest_fights(self) -> dict[int, Fight]:
        """By number, from the viewer's own last one. Once a hand is empty, bots may fight all the rest in one go."""
        fights, own = dict(enumerate(self.sight.fights if self.sight else (), 1)), self.own
        since = max((number for number, fight in fights.items() if own and fight.counts[own.number]), default=0)
        return {number: fight for number, fight in fights.items() if number >= (since or len(fights))}

    @property
    def duels_won(self) -> tuple[int, ...]:
        """By side, at this table."""
        winners = Counter([*map(leader, self.earlier), self.sight and self.sight.winner])
        return tuple(winners[side] for side in SIDES)

    @property
    def worths(self) -> dict[int, tuple[Count, ...]]:
        """What each robot in the hand would count on each territory that may be fought for now."""
        sight, own = self.sight, self.own
        if sight is None or own is None or sight.ending:
            return {}
        terms, places = sight.terms(own.side), sight.choices if sight.turn.chosen is None else (sight.turn.chosen,)
        return {
            place: tuple(terms.count_one(robot, sight.territories[place].face) for robot in sight.hand)
            for place in places
        }

    @property
    def squad_totals(self) -> dict[str, int]:
        """Each squad that the hand may send, as its robots' numbers, with what it would bring its side."""
        sight, own = self.sight, self.own
        if sight is None or own is None or sight.turn.chosen is None:
            return {}
        terms, face = sight.terms(own.side), sight.territories[sight.turn.chosen].face
        return {
            " ".join(str(robot.number) for robot in squad): terms.total(squad, face)
            for squad in terms.squads(sight.hand)
        }


def table_view(table: Table, phone: str | None, now: float) -> TableView:
    sitting, duel = table.sitting, duel_at(table)
    own = sitting.seat_of(phone)
    awaited = awaited_seats(sitting, duel) if duel else ()
    abandoned = abandoned_seats(sitting, duel, now) if duel else ()
    seats = tuple(
        SeatView(
            number, number == own, seat.is_free, seat.is_bot, seat.wants_rematch, number in awaited, number in abandoned
        )
        for number, seat in enumerate(sitting.seats)
    )
    return TableView(
        id=table.id,
        code=typed_codes.display(table.code),
        by_guest=table.by_guest,
        factions=read_deck(table.deck).factions,
        seats=seats,
        is_host=phone == sitting.host,
        sight=sight_of(duel, own) if duel else None,
        fight_mark=fight_mark(sitting, duel) if duel else "",
        earlier=sitting.earlier,
        valid_until=sitting.waiting_since + PATIENCE_SECONDS if awaited and not abandoned else None,
    )


def list_tables(backend: Backend) -> list[TableView]:
    """As a spectator sees them."""
    with backend.database.reading() as connection:
        tables = duels.liveliest_first(connection)
    return [table_view(table, None, backend.now()) for table in tables]
