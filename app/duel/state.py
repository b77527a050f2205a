"""A duel as a value. Seats are numbered in the order of choosing: A1, B1, A2, B2."""

from dataclasses import dataclass
from enum import StrEnum

from app.duel.cards import Face, Mission, Robot
from app.duel.counting import Count, Squad, Terms, terms_for

TERRITORIES_TO_WIN = 4
HAND_SIZE = 5


def side_of(seat: int) -> int:
    return seat % 2


class Ending(StrEnum):
    FOUR_TERRITORIES = "four_territories"
    NO_CARDS = "no_cards"
    DEADLOCK = "deadlock"


@dataclass(frozen=True, slots=True)
class Player:
    """A sealed squad stays in the hand until it is turned up, so no count of cards can give its size away."""

    hand: tuple[Robot, ...]
    reserve: tuple[Robot, ...]
    resting: tuple[Robot, ...]
    sealed: Squad = ()


@dataclass(frozen=True, slots=True)
class Territory:
    face: Face
    owner: int | None = None
    # The spent robots, from the bottom up.
    pile: tuple[Robot, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    """The public facts of the turn in play."""

    number: int
    mission: Mission
    chooser: int
    chosen: int | None = None
    tied: tuple[int, ...] = ()

    def terms(self, side: int, score: tuple[int, int]) -> Terms:
        return terms_for(side, self.mission, side_of(self.chooser), score)


@dataclass(frozen=True, slots=True)
class Fight:
    """Robots turned up on a territory. `counts` goes by seat; `bonuses` and `totals` go by side."""

    turn: Turn
    territory: int
    counts: tuple[tuple[Count, ...], ...]
    bonuses: tuple[int, ...]
    totals: tuple[int, ...]

    @property
    def winner(self) -> int | None:
        return leader(self.totals)


@dataclass(frozen=True, slots=True)
class Duel:
    seed: int
    players: tuple[Player, ...]
    territories: tuple[Territory, ...]
    turn: Turn
    # Face down, the top one first.
    missions: tuple[Mission, ...]
    used_missions: tuple[Mission, ...] = ()
    fights: tuple[Fight, ...] = ()
    score: tuple[int, int] = (0, 0)
    # How many turns in a row have passed with every open territory tied.
    passed_turns: int = 0
    ending: Ending | None = None

    @property
    def winner(self) -> int | None:
        return leader(self.score) if self.ending else None

    @property
    def choices(self) -> tuple[int, ...]:
        """D7, D12: the open territories that have not tied in this turn."""
        tied = self.turn.tied
        return tuple(place for place, each in enumerate(self.territories) if each.owner is None and place not in tied)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that have to move."""
        if self.ending:
            return ()
        if self.turn.chosen is None:
            return (self.turn.chooser,)
        return tuple(seat for seat, player in enumerate(self.players) if player.hand and not player.sealed)


def leader(by_side: tuple[int, ...]) -> int | None:
    return None if by_side[0] == by_side[1] else int(by_side[1] > by_side[0])
