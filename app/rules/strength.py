"""What a card is worth in a fight, and why."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from app.rules.house_rules import Event, Rules
from app.rules.ranks import Rank


class Because(StrEnum):
    ATTACK = "attack"
    DEFENCE = "defence"
    SQUAD_SIZE = "squad_size"
    HYPNOTISED = "hypnotised"
    ALONE = "alone"
    IN_COMPANY = "in_company"
    COMPANY_ALLOWED = "company_allowed"
    LONG_KNIVES = "long_knives"
    ROLLING_STONES = "rolling_stones"


@dataclass(frozen=True, slots=True)
class Strength:
    value: int
    because: Because


class Stance(NamedTuple):
    """All that a card's worth depends on."""

    rules: Rules
    event: Event | None
    defends: bool
    squad_size: int
    hypnotised_mates: int = 0


ATTACK_AND_DEFENCE = {
    Rank.KAMIKAZE: (7, 0),
    Rank.BOULDER: (0, 7),
    Rank.HYPNOTIST: (0, 0),
    Rank.LONER: (5, 4),
    Rank.MOLE: (1, 0),
    Rank.SOLDIER: (2, 2),
}
HYPNOTISED = Strength(0, Because.HYPNOTISED)


def strength_of(rank: Rank, stance: Stance) -> Strength:
    """F1, for a person who is not hypnotised."""
    if rank is Rank.COMMANDER:
        return _commander_strength(stance)
    if rank is Rank.LONER:
        return _loner_strength(stance)
    return _printed_strength(rank, stance.defends, stance.event)


@cache
def _printed_strength(rank: Rank, defends: bool, event: Event | None) -> Strength:
    """F1, E3: what does not depend on the squad."""
    if rank is Rank.BOULDER and event is Event.ROLLING_STONES:
        return Strength(7, Because.ROLLING_STONES)
    attack, defence = ATTACK_AND_DEFENCE[rank]
    return Strength(defence, Because.DEFENCE) if defends else Strength(attack, Because.ATTACK)


def _commander_strength(stance: Stance) -> Strength:
    """C1, C2: one for each person in the squad."""
    uncounted = 0 if stance.rules.hypnotised_count_for_commander else stance.hypnotised_mates
    return Strength(stance.squad_size - uncounted, Because.SQUAD_SIZE)


def _loner_strength(stance: Stance) -> Strength:
    """L1, L2, E2: full strength only as a squad of one."""
    alone = stance.squad_size == 1
    if not alone and (stance.rules.loner_must_defend_alone or not stance.defends):
        return Strength(1, Because.IN_COMPANY)
    if stance.event is Event.LONG_KNIVES:
        return Strength(20, Because.LONG_KNIVES)
    attack, defence = ATTACK_AND_DEFENCE[Rank.LONER]
    return Strength(defence if stance.defends else attack, Because.ALONE if alone else Because.COMPANY_ALLOWED)
