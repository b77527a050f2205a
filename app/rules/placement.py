"""One person with one card in one street (M1)."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from app.rules import classic
from app.rules.board import Board
from app.rules.ranks import is_card, rank_of


@lru_cache(maxsize=4096)
def team_of(player_or_card: str) -> str:
    return player_or_card.partition("/")[0]


@lru_cache(maxsize=4096)
def player_order(player: str) -> tuple[str, int]:
    team, _, number = player.partition("/")
    return team, int(number)


@dataclass(frozen=True, slots=True)
class Placement:
    player: str
    card: str
    street: str
    hypnotises: str | None = None

    @property
    def team(self) -> str:
        return team_of(self.player)

    @property
    def rank(self) -> str:
        return rank_of(self.card)

    @property
    def team_card(self) -> str:
        return f"{self.team}/{self.card}"


def in_order(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(placements, key=lambda placement: player_order(placement.player)))


@dataclass(frozen=True, slots=True)
class Fault:
    code: str
    params: Mapping[str, object] = field(default_factory=dict)


def find_fault(
    placements: Iterable[Placement], board: Board, players: Container[str], ranks: Container[str] = classic.RANKS
) -> Fault | None:
    """M1: the first unknown name, or player or card used twice. Without a fault, a round can be resolved."""
    placed: set[str] = set()
    carried: set[str] = set()
    for placement in placements:
        if placement.player not in players:
            return Fault("unknown_player", {"name": placement.player})
        if not is_card(placement.card, ranks):
            return Fault("unknown_card", {"name": placement.card})
        if placement.street not in board.neighbours:
            return Fault("unknown_street", {"name": placement.street})
        if placement.hypnotises is not None and placement.hypnotises not in players:
            return Fault("unknown_player", {"name": placement.hypnotises})
        if placement.player in placed:
            return Fault("player_twice", {"player": placement.player})
        if placement.team_card in carried:
            return Fault("card_twice", {"card": placement.card})
        placed.add(placement.player)
        carried.add(placement.team_card)
    return None
