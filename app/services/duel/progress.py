"""How far a table's duel has come, and all that follows at it with nobody's doing."""

import secrets
from dataclasses import replace
from functools import reduce
from random import Random

from app.duel.bots import thoughtful_move
from app.duel.dealing import deal
from app.duel.moves import Move, play
from app.duel.sight import sight_of
from app.duel.state import Duel
from app.models.duel import Sitting, Table
from app.services.duel.deck_file import read_deck

PATIENCE_SECONDS = 60
# After this long with no move, a guest's table may have to make room. Friends in mid-duel get longer.
IDLE_SECONDS = 10 * 60
SHARED_IDLE_SECONDS = 30 * 60


def new_seed() -> int:
    """Too large to be searched for from the cards that have been seen."""
    return secrets.randbits(128)


def duel_at(table: Table) -> Duel | None:
    sitting = table.sitting
    if sitting.seed is None:
        return None
    return reduce(play, sitting.moves, deal(read_deck(table.deck), len(sitting.seats), sitting.seed))


def fight_mark(sitting: Sitting, duel: Duel) -> str:
    """Names the fight that is being prepared. A move carries it, so a late one cannot fall into another fight."""
    return f"{len(sitting.earlier) + 1}-{len(duel.fights) + 1}"


def awaited_seats(sitting: Sitting, duel: Duel) -> tuple[int, ...]:
    """Those who have to move, or who have not yet answered a call for a rematch."""
    if not duel.ending or not any(seat.wants_rematch for seat in sitting.seats):
        return duel.awaited
    return tuple(number for number, seat in enumerate(sitting.seats) if seat.is_person and not seat.wants_rematch)


def abandoned_seats(sitting: Sitting, duel: Duel, now: float) -> tuple[int, ...]:
    return awaited_seats(sitting, duel) if now >= sitting.waiting_since + PATIENCE_SECONDS else ()


def with_move(sitting: Sitting, duel: Duel, move: Move, now: float) -> tuple[Sitting, Duel]:
    after = play(duel, move)
    since = sitting.waiting_since if after.turn == duel.turn else now
    return replace(sitting, moves=(*sitting.moves, move), waiting_since=since), after


def settled(table: Table, now: float) -> Table:
    """Deals when the seats are full or a rematch is agreed, and lets the bots move until a person has to."""
    sitting, duel, deck = table.sitting, duel_at(table), read_deck(table.deck)
    if _is_ready_to_deal(sitting, duel):
        seed = new_seed()
        sitting, duel = _dealt(sitting, duel, seed, now), deal(deck, len(sitting.seats), seed)
    while duel and (bots := [seat for seat in duel.awaited if sitting.seats[seat].is_bot]):
        move = thoughtful_move(deck, sight_of(duel, bots[0]), bots[0], Random(f"{duel.seed} bot {len(sitting.moves)}"))
        sitting, duel = with_move(sitting, duel, move, now)
    is_shared = duel and not duel.ending and sum(seat.is_person for seat in sitting.seats) > 1
    return replace(table, sitting=sitting, idle_at=now + (SHARED_IDLE_SECONDS if is_shared else IDLE_SECONDS))


def _is_ready_to_deal(sitting: Sitting, duel: Duel | None) -> bool:
    if duel is None:
        return not any(seat.is_free for seat in sitting.seats)
    return any(seat.wants_rematch for seat in sitting.seats) and not awaited_seats(sitting, duel)


def _dealt(sitting: Sitting, finished: Duel | None, seed: int, now: float) -> Sitting:
    seats = tuple(replace(seat, wants_rematch=False) for seat in sitting.seats)
    earlier = (*sitting.earlier, finished.score) if finished else ()
    return replace(sitting, seats=seats, seed=seed, moves=(), waiting_since=now, earlier=earlier)
