"""Points and places (T4, T5)."""

from collections.abc import Mapping, Set

from app.rules.house_rules import Rules
from app.rules.state import State


def points_for(before: State, owners: Mapping[str, str], cut_off: Set[str], rules: Rules) -> dict[str, int]:
    """T4: what each team earns in the round that began at `before` and left these owners."""
    value = rules.street_value(before.round)
    points = dict.fromkeys(before.scores, 0)
    for street, team in owners.items():
        if rules.cut_off_streets_score or street not in cut_off:
            points[team] += value
    return points


def places(scores: Mapping[str, int]) -> dict[str, int]:
    """T5: each team's place, best first. Teams level on points share it, and the next place is skipped."""
    best_first = sorted(scores, key=lambda team: -scores[team])
    return {team: 1 + sum(other > scores[team] for other in scores.values()) for team in best_first}
