"""What a board's balance means for a game: the concerns that its figures raise, the gravest first."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from app.maps.balance import Balance
from app.maps.board_file import BoardFile
from app.maps.checks import streets_needed

# Streets that one street's captures cut off in a game: at least so many, and so large a share of the board.
DECISIVE, DECISIVE_SHARE = 3, 0.1
IDLE, IDLE_SHARE = 0.5, 0.15  # taken in under this share of games; so many of the streets
LONG_RUN = 6000  # metres a player in a game


class Concern(StrEnum):
    UNREACHABLE = "unreachable"
    SHUT_OUT = "shut_out"
    CROWDED = "crowded"
    CHOKE = "choke"
    LONG_RUNS = "long_runs"
    IDLE = "idle"


@dataclass(frozen=True)
class Gauge:
    """A concern as one figure, and the share by which a change must lower it to count as more than luck."""

    of: Callable[[Balance], float]
    least_gain: float


GAUGES = {
    Concern.UNREACHABLE: Gauge(lambda balance: len(balance.unreachable), 0),
    Concern.SHUT_OUT: Gauge(lambda balance: balance.shut_out, 0.15),
    Concern.CROWDED: Gauge(lambda balance: balance.land_owned, 0.02),
    Concern.CHOKE: Gauge(lambda balance: max(street.chokes for street in balance.streets), 0.25),
    Concern.LONG_RUNS: Gauge(lambda balance: balance.metres_a_game or 0, 0.04),
    Concern.IDLE: Gauge(
        lambda balance: sum(street.taken < IDLE and not street.is_unreachable for street in balance.streets), 0.25
    ),
}


def concerns_of(town: BoardFile, balance: Balance) -> list[Concern]:
    figures, count = {concern: gauge.of(balance) for concern, gauge in GAUGES.items()}, len(town.streets)
    raised = {
        Concern.UNREACHABLE: figures[Concern.UNREACHABLE] > 0,
        Concern.SHUT_OUT: len(town.board.hub_streets) < balance.trial.teams,
        Concern.CROWDED: count < streets_needed(balance.trial.teams),
        Concern.CHOKE: figures[Concern.CHOKE] >= max(DECISIVE, DECISIVE_SHARE * count),
        Concern.LONG_RUNS: figures[Concern.LONG_RUNS] > LONG_RUN,
        Concern.IDLE: figures[Concern.IDLE] >= IDLE_SHARE * count,
    }
    return [concern for concern in Concern if raised[concern]]
