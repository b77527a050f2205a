"""Points and places (T4, T5, V1)."""

from collections.abc import Mapping, Set

from app.rules.house_rules import Rules
from app.rules.state import State


def points_for(before: State, owners: Mapping[str, str], cut_off: Set[str], rules: Rules) -> dict[str, int]:
    """T4, S6, V1: what each team earns in the round that began at `before` and left these owners."""
    each, values = rules.street_value(before.round), rules.in_round(before.round).street_values
    points = dict.fromkeys(before.scores, 0)
    for street, team in owners.items():
        if rules.cut_off_streets_score or street not in cut_off:
            points[team] += each * values.get(street, 1)
    return points


def places(scores: Mapping[str, int]) -> dict[str, int]:
    """T5: each team's place, best first. Teams level on points share it, and the next place is skipped."""
    best_first = sorted(scores, key=lambda team: -scores[team])
    return {team: 1 + sum(other > scores[team] for other in scores.values()) for team in best_first}
