"""How a game stands, and what each publication keeps."""

from dataclasses import dataclass

from app.rules.clock import Clock
from app.rules.placement import Placement
from app.rules.resolve import Result
from app.rules.state import State


@dataclass(frozen=True, slots=True)
class Play:
    clock: Clock
    state: State
    closed: frozenset[str] = frozenset()
    # How many places, from the last one up, the ceremony has revealed.
    revealed: int = 0
    # Grows when the game is reset, which forgets its sheets and publications.
    run: int = 0


@dataclass(frozen=True, slots=True)
class Publication:
    """A round as it was judged, result and all, so that later code never rewrites a played game."""

    before: State
    closed: frozenset[str]
    placements: tuple[Placement, ...]
    result: Result
    fought_at: float
    published_at: float
