"""Where two ways of playing a round end differently."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules.state import State


class Aspect(StrEnum):
    OWNER = "owner"
    RESTING = "resting"
    BENCHED = "benched"
    BOULDER = "boulder"


@dataclass(frozen=True, slots=True)
class Difference:
    """`subject` is a street, a card or a player. The values are an owner, a position, or whether a limit applies."""

    aspect: Aspect
    subject: str
    one: str | bool | None
    other: str | bool | None


def differences(one: State, other: State) -> tuple[Difference, ...]:
    """Points are left out, since they follow from the owners."""
    found: list[Difference] = []
    for aspect, these, those in (
        (Aspect.OWNER, one.owners, other.owners),
        (Aspect.BOULDER, one.boulders, other.boulders),
    ):
        changed = (key for key in sorted({*these, *those}) if these.get(key) != those.get(key))
        found += (Difference(aspect, key, these.get(key), those.get(key)) for key in changed)
    for aspect, ours, theirs in (
        (Aspect.RESTING, one.resting, other.resting),
        (Aspect.BENCHED, one.benched, other.benched),
    ):
        found += (Difference(aspect, key, key in ours, key in theirs) for key in sorted(ours ^ theirs))
    return tuple(found)
