"""What a rank can do beyond its two values (R1). Each ability is one module, with its rule and its words."""

from app.rules.abilities.ability import Ability
from app.rules.abilities.alone import ALONE
from app.rules.abilities.counts_squad import COUNTS_SQUAD
from app.rules.abilities.hypnotises import HYPNOTISES
from app.rules.abilities.one_step import ONE_STEP
from app.rules.abilities.rests import RESTS
from app.rules.abilities.tunnels import TUNNELS

__all__ = ["ABILITIES", "ALONE", "COUNTS_SQUAD", "HYPNOTISES", "ONE_STEP", "RESTS", "TUNNELS", "Ability"]

# They apply in this order: company overrides counting (R2), and a rest is the reason before a step (M5).
ABILITIES = {each.id: each for each in (COUNTS_SQUAD, ALONE, RESTS, ONE_STEP, TUNNELS, HYPNOTISES)}
