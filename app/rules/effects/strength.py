"""S2: other printed values for one rank."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.rules.abilities import ALONE, COUNTS_SQUAD
from app.rules.effects.effect import Effect, EffectKind, Twist
from app.rules.rank_rule import RankRule
from app.rules.reasons import N_


def _apply(effect: Effect, twist: Twist) -> Twist:
    sides = ((False, effect.attack), (True, effect.defence))
    printed = {(str(effect.rank), defends): value for defends, value in sides if value is not None}
    return replace(twist, printed={**twist.printed, **printed})


def _sentences(effect: Effect, ranks: Mapping[str, RankRule]) -> Iterator[str]:
    if effect.attack is not None and effect.defence is not None:
        yield N_("%(rank)s has attack %(attack)s and defence %(defence)s.")
    elif effect.attack is not None:
        yield N_("%(rank)s has attack %(attack)s.")
    elif effect.defence is not None:
        yield N_("%(rank)s has defence %(defence)s.")
    else:
        return
    abilities = ranks[str(effect.rank)].abilities
    if COUNTS_SQUAD.id in abilities:
        yield N_("n is still added.")
    if ALONE.id in abilities:
        yield N_("In company it is still just 1.")


STRENGTH = EffectKind("strength", N_("A rank has other values"), ("rank",), ("attack", "defence"), _apply, _sentences)
