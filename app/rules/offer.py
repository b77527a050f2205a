"""All that a phone needs to plan a round, as look-up tables, so that it holds no rule of its own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.rules.abilities import ABILITIES
from app.rules.abilities.tunnels import leads
from app.rules.legality import Forbidden, Reach
from app.rules.ranks import rank_of
from app.rules.reasons import Caution as Caution
from app.rules.strength import Stance, strength_of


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
    worths: dict[str, list[tuple[Worth, ...]]] = {}
    for card in deck:
        rank, forbidden = rank_of(card), _forbidden(reach, card, with_mole=False)
        if rank not in worths:
            worths[rank] = [_worths(reach, rank, team_size, defends=defends) for defends in (False, True)]
        with_leader = _forbidden(reach, card, with_mole=True) if rules.mole_leads_squad else forbidden
        offers[card] = CardOffer(forbidden, with_leader, leads(rules, card), *worths[rank])
    return offers


def _forbidden(reach: Reach, card: str, *, with_mole: bool) -> dict[str, Forbidden]:
    streets = reach.board.streets
    return {street: reason for street in streets if (reason := reach.why_not(card, street, with_mole=with_mole))}


def _worths(reach: Reach, rank: str, team_size: int, *, defends: bool) -> tuple[Worth, ...]:
    rules, worths = reach.rules, []
    event = rules.event_in(reach.state.round)
    warners = [warn for ability in rules.ranks[rank].abilities if (warn := ABILITIES[ability].caution)]
    for size in range(1, team_size + 1):
        stance = Stance(rules, event, defends, size)
        caution = next(filter(None, (warn(reach, rank, stance) for warn in warners)), None) if warners else None
        worths.append(Worth(strength_of(rank, stance).value, caution))
    return tuple(worths)
