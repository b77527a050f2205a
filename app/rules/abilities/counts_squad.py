"""C1, C2, R2: one more for each person in the squad."""

from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_, Because, Strength

if TYPE_CHECKING:
    from app.rules.strength import Stance


def _strength(printed: Strength, stance: "Stance") -> Strength:
    uncounted = 0 if stance.rules.hypnotised_count_for_commander else stance.hypnotised_mates
    because = Because.VALUE_AND_SQUAD_SIZE if printed.value else Because.SQUAD_SIZE
    return Strength(printed.value + stance.squad_size - uncounted, because)


COUNTS_SQUAD = Ability(
    "counts_squad",
    label=N_("grows with the squad"),
    rule=N_("n is the number of people in the squad, this player included."),
    fine_print=N_("Several such cards have n each.‡"),
    switch="hypnotised_count_for_commander",
    strength=_strength,
    turn=1,
)
