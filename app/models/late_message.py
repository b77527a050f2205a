"""What a phone said about a round that was over by the time it arrived."""

from dataclasses import dataclass

from app.models.access import Actor
from app.rules.placement import Placement


@dataclass(frozen=True, slots=True)
class Content:
    """Each kind of message fills the fields that it needs, and is named in `words/log.py` as `too_late_<kind>`."""

    kind: str
    placements: tuple[Placement, ...] = ()
    players: tuple[str, ...] = ()
    street: str | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class LateMessage:
    """It never counts by itself. A referee reads it, and may take the round back."""

    content: Content
    round: int
    by: Actor
    at: float
    # By the phone's word.
    made_at: float | None = None
    is_seen: bool = False
