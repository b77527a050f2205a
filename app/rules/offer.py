"""All that a phone needs to plan a round, as look-up tables, so that it holds no rule of its own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from app.rules.house_rules import Event
from app.rules.legality import Forbidden, Reach
from app.rules.ranks import Rank, rank_of
from app.rules.strength import Because, Stance, strength_of


class Caution(StrEnum):
    LONER_IN_COMPANY = "loner_in_company"
    SPENT_BEFORE_PEARL_HARBOR = "spent_before_pearl_harbor"
    SPENT_BEFORE_LAST_ROUND = "spent_before_last_round"


@dataclass(frozen=True, slots=True)
class Worth:
    strength: int
    caution: Caution | None


@dataclass(frozen=True, slots=True)
class CardOffer:
    """`attack` and `defence` are by squad size, from one person up."""

    forbidden: Mapping[str, Forbidden]
    forbidden_with_leader: Mapping[str, Forbidden]
    leads: bool
    attack: tuple[Worth, ...]
    defence: tuple[Worth, ...]


def offer(reach: Reach, deck: Iterable[str], team_size: int) -> dict[str, CardOffer]:
    return {
        card: CardOffer(
            forbidden=_forbidden(reach, card, with_mole=False),
            forbidden_with_leader=_forbidden(reach, card, with_mole=True),
            leads=rank_of(card) is Rank.MOLE and reach.rules.mole_leads_squad,
            attack=tuple(_worth(reach, card, size, defends=False) for size in range(1, team_size + 1)),
            defence=tuple(_worth(reach, card, size, defends=True) for size in range(1, team_size + 1)),
        )
        for card in deck
    }


def _forbidden(reach: Reach, card: str, *, with_mole: bool) -> dict[str, Forbidden]:
    reasons = ((street, reach.why_not(card, street, with_mole=with_mole)) for street in reach.board.streets)
    return {street: reason for street, reason in reasons if reason}


def _worth(reach: Reach, card: str, squad_size: int, *, defends: bool) -> Worth:
    rules, round_number = reach.rules, reach.state.round
    strength = strength_of(rank_of(card), Stance(rules, rules.event_in(round_number), defends, squad_size))
    caution = None
    if strength.because is Because.IN_COMPANY:
        caution = Caution.LONER_IN_COMPANY
    elif rank_of(card) is Rank.KAMIKAZE and not defends:
        if rules.event_in(round_number + 1) is Event.PEARL_HARBOR:
            caution = Caution.SPENT_BEFORE_PEARL_HARBOR
        elif round_number + 1 == rules.rounds:
            caution = Caution.SPENT_BEFORE_LAST_ROUND
    return Worth(strength.value, caution)
