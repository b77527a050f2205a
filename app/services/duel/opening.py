"""Opening tables within the organiser's bounds, and closing them."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app.models.duel import DuelOptions, Guests, Seat, Sitting, Table
from app.refusals import ConflictError, ForbiddenError, InvalidError, NotFoundError, RefusalError, TooManyError
from app.rules.clock import Phase
from app.services.access import typed_codes
from app.services.access.tokens import new_id
from app.services.core.backend import Backend
from app.services.core.games import read_game
from app.services.duel.options import deck_in_use
from app.services.duel.progress import settled
from app.services.duel.tables import phone_of
from app.store import duels, log
from app.store.duels import TableShelf

# Any table that has been idle this long is cleared away when another opens.
KEPT_SECONDS = 14 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Opener:
    phone: str
    is_organiser: bool = False
    # The street game from whose page the guest came.
    game_id: str = ""
    # Then "anybody" would be the whole world.
    is_from_internet: bool = False


def open_table(
    backend: Backend, opener: Opener, seats: int, own_seat: int | None, *, bots: bool, request_key: str | None = None
) -> str:
    """The table's id. With `bots`, they take all the other seats and the duel starts at once."""
    sitting = _first_sitting(opener.phone, seats, own_seat, bots)
    # A double tap arrives at the same id, which nobody else could work out.
    table_id = phone_of(f"{opener.phone} {request_key}")[:18] if request_key else new_id()
    is_invited = _is_running(backend, opener.game_id)
    with backend.database.reading() as connection:
        options = duels.load_options(connection)
    blank = Table(table_id, typed_codes.new_code(), not opener.is_organiser, deck_in_use(options), sitting)
    # Before the write, for which games would have to wait: bots alone play a whole duel here.
    foreseen = None if _refusal(options, opener, is_invited) else settled(blank, backend.now())
    with backend.database.writing() as connection:
        options, now = duels.load_options(connection, lock=True), backend.now()
        if duels.find(connection, table_id):
            return table_id
        if refusal := _refusal(options, opener, is_invited):
            raise refusal
        cleared = _clear_away(backend, connection, duels.lock_idle(connection, now - KEPT_SECONDS))
        if not opener.is_organiser:
            cleared += _clear_away(backend, connection, _in_the_way(connection, options, now))
        deck = deck_in_use(options)
        duels.add(
            connection, foreseen if foreseen and foreseen.deck == deck else settled(replace(blank, deck=deck), now)
        )
        log.append(connection, table_id, log.Entry(now, "host", "opened", {"seats": seats}))
    for subject in cleared:
        backend.notifier.changed(subject)
    return table_id


def why_barred(backend: Backend, options: DuelOptions, opener: Opener) -> RefusalError | None:
    return _refusal(options, opener, _is_running(backend, opener.game_id))


def close_table(backend: Backend, table_id: str, *, by_phone: str | None = None) -> None:
    """The organiser closes any table. A phone closes only its own, and only before the deal."""
    with backend.database.writing() as connection:
        sitting = backend.one(TableShelf).load(connection, table_id, lock=True).sitting
        if by_phone not in (None, sitting.host):
            raise ForbiddenError("duel_host_only")
        if by_phone and sitting.seed is not None:
            raise ConflictError("duel_already_dealt")
        _clear_away(backend, connection, [table_id])
    backend.notifier.changed(table_id)


def _first_sitting(phone: str, seats: int, own_seat: int | None, bots: bool) -> Sitting:
    if seats not in (2, 4):
        raise InvalidError("duel_two_or_four")
    if own_seat not in (None, *range(seats)):
        raise InvalidError("duel_no_such_seat")
    return Sitting(phone, tuple(Seat(phone) if seat == own_seat else Seat(is_bot=bots) for seat in range(seats)))


def _refusal(options: DuelOptions, opener: Opener, is_invited: bool) -> RefusalError | None:
    if opener.is_organiser or (options.guests is Guests.ANYONE and not opener.is_from_internet):
        return None
    if options.guests is Guests.NOBODY:
        return ForbiddenError("duel_guests_barred")
    return None if is_invited else ForbiddenError("duel_needs_street_game")


def _is_running(backend: Backend, game_id: str) -> bool:
    if not game_id.isalnum():
        return False
    try:
        return read_game(backend, game_id).phase(backend.now()) not in (Phase.WAITING, Phase.FINISHED)
    except NotFoundError:
        return False


def _in_the_way(connection: Connection, options: DuelOptions, now: float) -> list[str]:
    """The idle tables that must go for one more guest to open one."""
    excess = duels.count_guests_tables(connection) + 1 - options.most_guest_tables
    idle = duels.lock_idle(connection, now, only_guests=True) if excess > 0 else []
    if len(idle) < excess:
        raise TooManyError("duel_too_many_tables")
    return idle[:excess]


def _clear_away(backend: Backend, connection: Connection, table_ids: list[str]) -> list[str]:
    for table_id in table_ids:
        duels.remove(connection, table_id)
        backend.notifier.announce(connection, table_id)
    return table_ids
