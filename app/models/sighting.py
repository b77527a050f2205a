"""Words on who stood in a street that belong to no team's sheet. A squad's own sighting is one of its amendments."""

from dataclasses import dataclass
from enum import StrEnum

from app.models.access import Actor


class Position(StrEnum):
    """All that a phone tells of where it was at the fight."""

    THERE = "there"
    NOT_THERE = "not_there"
    CANNOT_TELL = "cannot_tell"


@dataclass(frozen=True, slots=True)
class Sighting:
    """A marshal's or a referee's."""

    round: int
    street: str
    seen: frozenset[str]
    by: Actor
    at: float


@dataclass(frozen=True, slots=True)
class StreetRuling:
    """A referee's word on who stood in a street. It settles the accounts that it `heard`, for as long as it holds."""

    round: int
    street: str
    stood: frozenset[str]
    heard: frozenset[str]
    by: Actor
    at: float
    # The entries that carried it out: for each team, the number on its sheet.
    entries: tuple[tuple[str, int], ...] = ()
