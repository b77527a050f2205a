"""The codes in which the rules explain themselves."""

from dataclasses import dataclass
from enum import StrEnum


class Forbidden(StrEnum):
    """M5, in the order in which the reasons apply."""

    BENCHED = "benched"
    CLOSED = "closed"
    CUT_OFF = "cut_off"
    OUT_OF_REACH = "out_of_reach"
    RESTING = "resting"
    TOO_FAR = "too_far"


class Because(StrEnum):
    ATTACK = "attack"
    DEFENCE = "defence"
    SQUAD_SIZE = "squad_size"
    HYPNOTISED = "hypnotised"
    ALONE = "alone"
    IN_COMPANY = "in_company"
    COMPANY_ALLOWED = "company_allowed"
    LONG_KNIVES = "long_knives"
    ROLLING_STONES = "rolling_stones"
    SPECIAL_ROUND = "special_round"
    VALUE_AND_SQUAD_SIZE = "value_and_squad_size"


class Caution(StrEnum):
    LONER_IN_COMPANY = "loner_in_company"
    SPENT_BEFORE_PEARL_HARBOR = "spent_before_pearl_harbor"
    SPENT_BEFORE_LAST_ROUND = "spent_before_last_round"


@dataclass(frozen=True, slots=True)
class Strength:
    value: int
    because: Because


def N_(message: str) -> str:
    """Marks the sentence that stands beside an ability's or an effect's rule. `app.words` translates and fills it."""
    return message
