"""What one game may set differently from another: its length, ranks, special rounds, values and switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from app.rules import classic
from app.rules.abilities import Ability
from app.rules.effects.effect import ORDINARY, Twist
from app.rules.rank_rule import RankRule
from app.rules.ranks import rank_of
from app.rules.special import Special


class Event(StrEnum):
    """The built-in special rounds' ids. A game may have others, and may change these."""

    PEARL_HARBOR = "pearl_harbor"
    LONG_KNIVES = "long_knives"
    ROLLING_STONES = "rolling_stones"


_BUILT_IN: dict[str, str] = {event.value: event for event in Event}


def event_of(event: str) -> str:
    """A built-in id comes as its `Event`."""
    return _BUILT_IN.get(event, event)


def default_events() -> dict[int, str]:
    return {number: event_of(event) for number, event in classic.EVENTS.items()}


@dataclass(frozen=True, slots=True)
class FormerValues:
    """What held before round `until`, in a game whose values were changed while it ran."""

    until: int
    ranks: Mapping[str, RankRule]
    specials: Mapping[str, Special]
    street_values: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Rules:
    rounds: int = 10
    events: Mapping[int, str] = field(default_factory=default_events)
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
    ranks: Mapping[str, RankRule] = field(default_factory=classic.RANKS.copy)
    specials: Mapping[str, Special] = field(default_factory=classic.SPECIALS.copy)
    # A team of n gets the first n, and the last one repeats.
    deck: tuple[str, ...] = classic.DECK
    # V1, for the streets that are not worth 1. They come from the board.
    street_values: Mapping[str, int] = field(default_factory=dict)
    # Oldest first.
    former: tuple[FormerValues, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "events", {number: event_of(event) for number, event in self.events.items()})

    def in_round(self, round_number: int) -> "Rules":
        """With the values that hold in that round, under the latest names. For judging it, not for storing."""
        for old in self.former:
            if round_number < old.until:
                ranks = {key: rank.playing_as(old.ranks.get(key, rank)) for key, rank in self.ranks.items()}
                specials = {key: each.playing_as(old.specials.get(key, each)) for key, each in self.specials.items()}
                # The latest values are kept too, so that the result can be asked about a later round.
                former = (*self.former, FormerValues(self.rounds + 1, self.ranks, self.specials, self.street_values))
                return replace(self, ranks=ranks, specials=specials, street_values=old.street_values, former=former)
        return self

    def has(self, card: str, ability: Ability) -> bool:
        """R1, for a card or a rank."""
        rank = self.ranks.get(rank_of(card))
        return rank is not None and ability.id in rank.abilities

    def ranks_with(self, ability: Ability) -> list[str]:
        return [key for key, rank in self.ranks.items() if ability.id in rank.abilities]

    def event_in(self, round_number: int) -> str | None:
        return self.events.get(round_number) if round_number <= self.rounds else None

    def twist(self, event: str | None) -> Twist:
        return self.specials[event].twist if event else ORDINARY

    def twist_in(self, round_number: int) -> Twist:
        event = self.event_in(round_number)
        return self.in_round(round_number).twist(event) if event else ORDINARY

    def street_value(self, round_number: int) -> int:
        """T4, S6: the round's points for a street that is worth 1."""
        points = self.last_round_points_per_street if round_number == self.rounds else self.points_per_street
        return points * self.twist_in(round_number).times


CLASSIC = Rules()
SWITCHES = tuple(setting.name for setting in fields(Rules) if isinstance(setting.default, bool))
