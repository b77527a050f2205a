"""The numbered rules that the desk's explanations link to. They name abilities, so they hold for any theme."""

from app.rules.fight import Outcome
from app.rules.legality import Forbidden
from app.rules.strength import Because
from app.words.catalogue import N_

RULES = {
    "M3": N_("A team may attack a street that enters the hub, or a neighbour of one of its connected streets."),
    "M4": N_(
        "A cut-off street stays its owner’s, but cannot be defended or attacked from until it is connected again."
    ),
    "F3": N_(
        "A tie for the highest strength changes nothing, even where the owner is weaker than both tied attackers."
    ),
    "F4": N_("Strength 0 takes nothing, not even an empty street, unless a house rule says so."),
    "C1": N_("A card that counts its people is worth one for each of its team in the street, its holder included."),
    "K1": N_("A card that rests may not attack in the round after it has attacked. It may defend."),
    "O1": N_("A slow card may stand only in the street where it last stood, or in a neighbour of that."),
    "H1": N_("Whoever is hypnotised has no strength in that fight, but still stands there with the others."),
    "L1": N_("A card that fights alone has its values only with no team-mate in the street. In company it has 1."),
    "L2": N_("That holds in defence too, unless a house rule lets such a card defend in company."),
    "R2": N_("A card is worth 0 if hypnotised, 1 if it must be alone and is not, and otherwise what is printed on it."),
    "E1": N_("Those who lose a street to a raid sit out the next round. The ban follows the people, not their cards."),
    "S2": N_("A special round may replace a rank’s printed values for that one round."),
}
_NUMBERS: dict[type, dict[str, str]] = {
    Forbidden: {
        Forbidden.BENCHED: "E1",
        Forbidden.CUT_OFF: "M4",
        Forbidden.OUT_OF_REACH: "M3",
        Forbidden.RESTING: "K1",
        Forbidden.TOO_FAR: "O1",
    },
    Because: {
        Because.SQUAD_SIZE: "C1",
        Because.HYPNOTISED: "H1",
        Because.ALONE: "L1",
        Because.IN_COMPANY: "L1",
        Because.COMPANY_ALLOWED: "L2",
        Because.LONG_KNIVES: "S2",
        Because.ROLLING_STONES: "S2",
        Because.SPECIAL_ROUND: "S2",
        Because.VALUE_AND_SQUAD_SIZE: "R2",
    },
    Outcome: {Outcome.TIE: "F3", Outcome.NO_STRENGTH: "F4"},
}


def rule_number(reason: Forbidden | Because | Outcome) -> str | None:
    return _NUMBERS[type(reason)].get(reason)
