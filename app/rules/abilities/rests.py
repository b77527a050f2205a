"""K1 to K3: after an attack, the card may not attack for a round."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_, Caution, Forbidden

if TYPE_CHECKING:
    from app.rules.fight import Fight
    from app.rules.house_rules import Rules
    from app.rules.legality import Reach
    from app.rules.strength import Stance


def resting_cards(fight: "Fight", rules: "Rules", event: str | None) -> Iterator[str]:
    """Those that must rest after this fight. Raiders who capture the street are spared (S4)."""
    if len(fight.squads) == 1 and not rules.kamikaze_rests_if_unopposed:
        return
    for squad in fight.squads:
        for fighter in () if squad.defends else squad.fighters:
            line = fighter.placement
            has_attacked = rules.has(line.card, RESTS) and not fighter.is_hypnotised
            if has_attacked and not (squad.team == fight.captor and line.rank in rules.twist(event).raiders):
                yield line.team_card


def _forbids(reach: "Reach", card: str, street: str) -> Forbidden | None:
    is_resting = street not in reach.owned and f"{reach.team}/{card}" in reach.state.resting
    return Forbidden.RESTING if is_resting else None


def _caution(reach: "Reach", rank: str, stance: "Stance") -> Caution | None:
    rules, following = reach.rules, reach.state.round + 1
    if stance.defends:
        return None
    if rank in rules.twist_in(following).raiders:
        return Caution.SPENT_BEFORE_PEARL_HARBOR
    return Caution.SPENT_BEFORE_LAST_ROUND if following == rules.rounds else None


RESTS = Ability(
    "rests",
    label=N_("rests after an attack"),
    rule=N_("After an attack it rests: in the next round this card may only defend."),
    fine_print=N_("A hypnotised one need not rest.‡"),
    is_ruling=True,
    switch="kamikaze_rests_if_unopposed",
    forbids=_forbids,
    caution=_caution,
)
