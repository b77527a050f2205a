"""S6: the round's points are multiplied."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.rules.effects.effect import Effect, EffectKind, Twist
from app.rules.rank_rule import RankRule
from app.rules.reasons import N_


def _apply(effect: Effect, twist: Twist) -> Twist:
    return replace(twist, times=effect.times or 0)


def _sentences(effect: Effect, ranks: Mapping[str, RankRule]) -> Iterator[str]:
    if not effect.times:
        yield N_("Nobody scores in this round.")
    elif effect.times > 1:
        yield N_("This round’s points count %(times)s times.")


POINTS = EffectKind("points", N_("Points are multiplied"), ("times",), (), _apply, _sentences)
