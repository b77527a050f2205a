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
    rules, offers = reach.rules, {}
    worths: dict[Rank, list[tuple[Worth, ...]]] = {}
    for card in deck:
        rank, forbidden = rank_of(card), _forbidden(reach, card, with_mole=False)
        if rank not in worths:
            worths[rank] = [_worths(reach, rank, team_size, defends=defends) for defends in (False, True)]
        with_leader = _forbidden(reach, card, with_mole=True) if rules.mole_leads_squad else forbidden
        offers[card] = CardOffer(forbidden, with_leader, rank is Rank.MOLE and rules.mole_leads_squad, *worths[rank])
    return offers


def _forbidden(reach: Reach, card: str, *, with_mole: bool) -> dict[str, Forbidden]:
    streets = reach.board.streets
    return {street: reason for street in streets if (reason := reach.why_not(card, street, with_mole=with_mole))}


def _worths(reach: Reach, rank: Rank, team_size: int, *, defends: bool) -> tuple[Worth, ...]:
    rules, round_number = reach.rules, reach.state.round
    event, spent = rules.event_in(round_number), None
    if rank is Rank.KAMIKAZE and not defends:
        if rules.event_in(round_number + 1) is Event.PEARL_HARBOR:
            spent = Caution.SPENT_BEFORE_PEARL_HARBOR
        elif round_number + 1 == rules.rounds:
            spent = Caution.SPENT_BEFORE_LAST_ROUND
    strengths = (strength_of(rank, Stance(rules, event, defends, size)) for size in range(1, team_size + 1))
    return tuple(
        Worth(each.value, Caution.LONER_IN_COMPANY if each.because is Because.IN_COMPANY else spent)
        for each in strengths
    )
