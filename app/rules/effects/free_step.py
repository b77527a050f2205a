"""S3: O1's step limit is lifted for one rank."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.rules.abilities import ONE_STEP
from app.rules.effects.effect import Effect, EffectKind, Twist
from app.rules.rank_rule import RankRule
from app.rules.reasons import N_


def _apply(effect: Effect, twist: Twist) -> Twist:
    return replace(twist, striders=twist.striders | {str(effect.rank)})


def _sentences(effect: Effect, ranks: Mapping[str, RankRule]) -> Iterator[str]:
    if ONE_STEP.id in ranks[str(effect.rank)].abilities:
        yield N_("%(rank)s may go any distance within the team’s reach.")


FREE_STEP = EffectKind("free_step", N_("A slow rank may go any distance"), ("rank",), (), _apply, _sentences)
