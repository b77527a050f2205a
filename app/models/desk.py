"""What referees keep beside the map: corrections, disputes, announcements and the like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.models.access import Actor


class Retake(StrEnum):
    REOPENED = "reopened"
    VOIDED = "voided"


class Fix(StrEnum):
    OWNER = "owner"
    POINTS = "points"
    CLOSE = "close"
    OPEN = "open"
    # What the last published map is worth on top, in a game that was ended early.
    FINAL_POINTS = "final_points"


@dataclass(frozen=True, slots=True)
class Correction:
    """A referee's change to the map or the score. It takes effect as round `round` begins, or at once if it has."""

    fix: Fix
    round: int
    by: Actor
    at: float
    reason: str
    street: str | None = None
    # The street's new owner, or the team whose points change.
    team: str | None = None
    points: int = 0
    # The number of the correction that this one undoes. Corrections count from 1.
    reverts: int | None = None
    # What it displaced, for a revert to restore.
    owner_before: str | None = None
    recalled: Mapping[str, str] = field(default_factory=dict)
    # The round and the team, as `3/red`, whose wrong record these points make up for.
    mends: str | None = None


class Verdict(StrEnum):
    COUNTED = "counted"
    STRUCK = "struck"


@dataclass(frozen=True, slots=True)
class Dispute:
    """About who stood in a street in time. A captain names no players, since it may not know them."""

    street: str
    by: Actor
    at: float
    note: str = ""
    players: tuple[str, ...] = ()
    verdict: Verdict | None = None
    judge: Actor | None = None


@dataclass(frozen=True, slots=True)
class Announcement:
    number: int
    text: str
    at: float
    # None is everyone, the projector included.
    team: str | None = None
    is_withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class RollCall:
    at: float
    present: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class ClockJump:
    at: float
    seconds: float


@dataclass(frozen=True, slots=True)
class Ending:
    """The rules that a game had before it was ended early. Its rounds are still judged by them."""

    rounds: int
    last_round_points_per_street: int
