"""What carries over from one round to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class State:
    """The game as round `round` begins. A player is `team/number` and a card `team/card`."""

    round: int
    scores: Mapping[str, int]
    owners: Mapping[str, str] = field(default_factory=dict)
    resting: frozenset[str] = frozenset()
    benched: frozenset[str] = frozenset()
    # A Boulder that is not listed is at the hub.
    boulders: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def opening(cls, teams: Iterable[str]) -> "State":
        """B3: every street is neutral."""
        return cls(round=1, scores=dict.fromkeys(teams, 0))

    def streets_of(self, team: str) -> frozenset[str]:
        return frozenset([street for street, owner in self.owners.items() if owner == team])
