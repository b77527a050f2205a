"""Whether the ranks and special rounds in a game's file are such as an organiser could have entered."""

from dataclasses import replace

from pydantic import ValidationError

from app.maps.board_file import MAX_VALUE
from app.refusals import RefusalError
from app.rules.house_rules import Rules
from app.services.core.input_shapes import RulesInput
from app.services.core.rule_shapes import entries_of


def are_sound(rules: Rules) -> bool:
    eras = (rules, *(rules.in_round(old.until - 1) for old in rules.former))
    return all(map(_can_be_entered, eras))


def _can_be_entered(rules: Rules) -> bool:
    try:
        entered = RulesInput.model_validate(entries_of(rules)).to_rules()
    except (ValidationError, RefusalError):
        return False
    has_same_ranks = entered.ranks == {key: replace(rank, picture=None) for key, rank in rules.ranks.items()}
    return has_same_ranks and all(0 <= value <= MAX_VALUE for value in rules.street_values.values())
