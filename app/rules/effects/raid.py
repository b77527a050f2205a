"""S4, E1: those who lose a street to a squad with this rank sit out the next round."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from app.rules.abilities import RESTS
from app.rules.effects.effect import Effect, EffectKind, Twist
from app.rules.rank_rule import RankRule
from app.rules.reasons import N_

if TYPE_CHECKING:
    from app.rules.fight import Fight
    from app.rules.house_rules import Rules


def benched_players(fight: "Fight", rules: "Rules", event: str | None) -> Iterator[str]:
    strongest, *beaten = fight.squads
    if beaten and fight.captor and any(map(strongest.has, rules.twist(event).raiders)):
        for squad in beaten:
            if squad.defends or rules.pearl_harbor_benches_rival_attackers:
                yield from (fighter.placement.player for fighter in squad.fighters)


def _apply(effect: Effect, twist: Twist) -> Twist:
    return replace(twist, raiders=twist.raiders | {str(effect.rank)})


def _sentences(effect: Effect, ranks: Mapping[str, RankRule]) -> Iterator[str]:
    yield N_("When a squad with the card %(rank)s captures a street, the beaten sit out the next round.")
    if RESTS.id in ranks[str(effect.rank)].abilities:
        yield N_("That card then need not rest.")


RAID = EffectKind(
    "raid",
    N_("Raid: the beaten sit out a round"),
    ("rank",),
    (),
    _apply,
    _sentences,
    N_("A hypnotised raider is enough, and the ban follows the players, not their cards.‡"),
)
