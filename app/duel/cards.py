"""D1 to D3: the cards. A side is 0 for faction A and 1 for faction B."""

from dataclasses import dataclass, field
from enum import StrEnum

SIDES = (0, 1)
SETS_PER_FACTION = 2
ROBOTS_PER_SET = 13
TERRITORY_CARDS = 16
MISSION_CARDS = 20


class Colour(StrEnum):
    PURPLE = "purple"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"


class Effect(StrEnum):
    # Adds once to the side's total.
    BONUS = "bonus"
    # Adds to each robot that has the mission's colour.
    COLOUR_BONUS = "colour_bonus"
    # Adds to a robot that its player commits alone.
    LONE_BONUS = "lone_bonus"
    ONE_ROBOT = "one_robot"
    LOW_POWERS = "low_powers"
    HIGH_POWERS = "high_powers"
    # One of the territory's colours is enough for the high power.
    ANY_COLOUR = "any_colour"
    # The high power also takes the mission's colour.
    EXTRA_COLOUR = "extra_colour"


class Target(StrEnum):
    """Which sides a mission binds."""

    EVERYONE = "everyone"
    A = "a"
    B = "b"
    CHOOSER = "chooser"
    DEFENDER = "defender"
    BEHIND = "behind"


@dataclass(frozen=True, slots=True)
class Name:
    en: str
    cs: str


@dataclass(frozen=True, slots=True)
class Robot:
    # Unique in its deck.
    number: int
    name: Name
    low: int
    high: int
    colours: frozenset[Colour]


@dataclass(frozen=True, slots=True)
class Face:
    name: Name
    needs: frozenset[Colour]


@dataclass(frozen=True, slots=True)
class Mission:
    name: Name
    effect: Effect
    target: Target = Target.EVERYONE
    amount: int = 0
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class Faction:
    name: Name
    emblem: str
    # Left out of the hash, so that a faction is a cheap key for a cache.
    sets: tuple[tuple[Robot, ...], ...] = field(hash=False)


@dataclass(frozen=True, slots=True)
class Deck:
    name: Name
    factions: tuple[Faction, ...]
    territories: tuple[tuple[Face, Face], ...]
    missions: tuple[Mission, ...]
