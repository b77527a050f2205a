"""S5: more strength for every attacking or defending squad."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.rules.effects.effect import Effect, EffectKind, Twist
from app.rules.rank_rule import RankRule
from app.rules.reasons import N_


def _apply(effect: Effect, twist: Twist) -> Twist:
    return replace(twist, attack_bonus=effect.attack or 0, defence_bonus=effect.defence or 0)


def _sentences(effect: Effect, ranks: Mapping[str, RankRule]) -> Iterator[str]:
    if effect.attack:
        yield N_("Every attacking squad gets +%(attack)s.")
    if effect.defence:
        yield N_("Every defending squad gets +%(defence)s.")


BONUS = EffectKind("bonus", N_("A bonus for attackers or defenders"), (), ("attack", "defence"), _apply, _sentences)
