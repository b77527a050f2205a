"""L1, L2: full strength only as a squad of one."""

from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_, Because, Caution, Strength

if TYPE_CHECKING:
    from app.rules.legality import Reach
    from app.rules.strength import Stance


def _is_in_company(stance: "Stance") -> bool:
    return stance.squad_size > 1 and (stance.rules.loner_must_defend_alone or not stance.defends)


def _strength(full: Strength, stance: "Stance") -> Strength:
    if _is_in_company(stance):
        return Strength(1, Because.IN_COMPANY)
    if full.because not in (Because.ATTACK, Because.DEFENCE):
        return full
    return Strength(full.value, Because.ALONE if stance.squad_size == 1 else Because.COMPANY_ALLOWED)


def _caution(reach: "Reach", rank: str, stance: "Stance") -> Caution | None:
    return Caution.LONER_IN_COMPANY if _is_in_company(stance) else None


ALONE = Ability(
    "alone",
    label=N_("strong only when alone"),
    rule=N_("Has full strength only as a squad of one; in company just 1."),
    fine_print=N_("A hypnotised squad-mate is still company."),
    switch="loner_must_defend_alone",
    strength=_strength,
    caution=_caution,
)
