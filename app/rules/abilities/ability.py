"""The places at which an ability can enter the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from app.rules.reasons import Caution, Forbidden, Strength

if TYPE_CHECKING:
    from app.rules.legality import Reach
    from app.rules.strength import Stance


@dataclass(frozen=True, slots=True)
class Ability:
    id: str
    # Untranslated, and naming no rank: a few words, the card's sentence, and what the rule sheet adds to it.
    label: str
    rule: str
    fine_print: str = ""
    # Whether `rule` holds one of this project's rulings, which the rule sheet marks.
    is_ruling: bool = False
    # The house rule that bears on it.
    switch: str | None = None
    # The card's strength, from what it would be without the ability.
    strength: "Callable[[Strength, Stance], Strength] | None" = None
    # Whether the card may attack a street that is out of the team's reach.
    reaches: "Callable[[Reach, str], bool] | None" = None
    # Why a card may not stand in a street where others may.
    forbids: "Callable[[Reach, str, str], Forbidden | None] | None" = None
    # What a captain should know before using a card of this rank in such a stance.
    caution: "Callable[[Reach, str, Stance], Caution | None] | None" = None
    # For bots: cards with a later turn join squads that stand already, and `help` is worth so much strength to one.
    turn: int = 0
    help: int = 0
