"""A child's "I need help"."""

from dataclasses import dataclass

from app.models.access import Actor


@dataclass(frozen=True, slots=True)
class HelpCall:
    number: int
    player: str
    at: float
    # By the phone's word, which may have had no signal for long.
    made_at: float | None = None
    # The child's last orders as the call arrived, if it has had any.
    round: int | None = None
    street: str | None = None
    mates: tuple[str, ...] = ()
    answered_by: Actor | None = None
    answered_at: float | None = None
    # The child took it back. A referee still has to see it.
    is_withdrawn: bool = False
