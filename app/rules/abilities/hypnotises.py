"""H1, H2: the card takes one opponent out of the fight."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_

if TYPE_CHECKING:
    from app.rules.house_rules import Rules
    from app.rules.placement import Placement


def targets(picker: "Placement", standing: Iterable["Placement"], rules: "Rules") -> list[str]:
    """The people of other squads in the picker's street, except those who hypnotise too."""
    return [
        other.player
        for other in standing
        if other.street == picker.street and other.team != picker.team and not rules.has(other.card, HYPNOTISES)
    ]


def hypnotised(standing: Sequence["Placement"], rules: "Rules") -> set[str]:
    """All picks act at once, and one that is not allowed has no effect."""
    return {
        each.hypnotises
        for each in standing
        if each.hypnotises and rules.has(each.card, HYPNOTISES) and each.hypnotises in targets(each, standing, rules)
    }


HYPNOTISES = Ability(
    "hypnotises",
    label=N_("takes one opponent out"),
    rule=N_("Picks an opponent before cards are shown, who then has no strength. Cannot be hypnotised."),
    fine_print=N_("A hypnotised player stays a member of the squad.‡"),
    turn=2,
    help=3,
)
