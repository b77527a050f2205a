"""What one game may set differently from another: its length, special rounds and house-rule switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum


class Event(StrEnum):
    PEARL_HARBOR = "pearl_harbor"
    LONG_KNIVES = "long_knives"
    ROLLING_STONES = "rolling_stones"


def default_events() -> dict[int, Event]:
    return {4: Event.PEARL_HARBOR, 7: Event.LONG_KNIVES, 9: Event.ROLLING_STONES}


@dataclass(frozen=True, slots=True)
class Rules:
    rounds: int = 10
    events: Mapping[int, Event] = field(default_factory=default_events)
    cut_off_streets_score: bool = True
    zero_strength_takes_neutral: bool = False
    hypnotised_count_for_commander: bool = True
    kamikaze_rests_if_unopposed: bool = True
    idle_boulder_returns_to_hub: bool = False
    loner_must_defend_alone: bool = True
    mole_leads_squad: bool = False
    pearl_harbor_benches_rival_attackers: bool = True
    points_per_street: int = 1
    last_round_points_per_street: int = 3

    def event_in(self, round_number: int) -> Event | None:
        return self.events.get(round_number) if round_number <= self.rounds else None

    def street_value(self, round_number: int) -> int:
        """T4."""
        return self.last_round_points_per_street if round_number == self.rounds else self.points_per_street


SWITCHES = tuple(setting.name for setting in fields(Rules) if isinstance(setting.default, bool))
