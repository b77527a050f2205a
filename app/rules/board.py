"""Streets and which of them are neighbours (B1 to B5)."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Board:
    streets: tuple[str, ...]
    hub_streets: frozenset[str]
    teleports: frozenset[str]
    neighbours: Mapping[str, frozenset[str]]
    closed: frozenset[str] = frozenset()

    @classmethod
    def from_junctions(
        cls,
        streets: Iterable[str],
        hub_streets: Iterable[str],
        junctions: Iterable[Iterable[str]],
        teleports: Iterable[str] = (),
    ) -> "Board":
        """B2, B3, B4: the hub and the teleports each act as one more junction."""
        hub, stars = frozenset(hub_streets), frozenset(teleports)
        meetings: dict[str, set[str]] = {street: set() for street in streets}
        for junction in (*map(frozenset, junctions), hub, stars):
            for street in junction:
                meetings[street] |= junction
        neighbours = {street: frozenset(met - {street}) for street, met in meetings.items()}
        return cls(tuple(meetings), hub, stars, neighbours)

    def with_closed(self, closed: frozenset[str]) -> "Board":
        """The board on which nobody may stand in, or pass through, the streets that a referee closed."""
        if not closed:
            return self
        neighbours = {
            street: frozenset() if street in closed else others - closed for street, others in self.neighbours.items()
        }
        return replace(self, hub_streets=self.hub_streets - closed, neighbours=neighbours, closed=closed)

    def connected(self, owned: Set[str]) -> frozenset[str]:
        """B5: those of one team's streets that a chain of them links to the hub."""
        frontier, unreached = list(self.hub_streets & owned), set(owned - self.hub_streets)
        while frontier and unreached:
            reached = unreached & self.neighbours[frontier.pop()]
            unreached -= reached
            frontier += reached
        return frozenset(owned - unreached)

    def cut_off(self, owners: Mapping[str, str]) -> frozenset[str]:
        """B5: every team's streets that are not connected."""
        lands: dict[str, set[str]] = {}
        for street, team in owners.items():
            lands.setdefault(team, set()).add(street)
        return frozenset(street for owned in lands.values() for street in owned - self.connected(owned))

    def is_one_step(self, position: str | None, street: str) -> bool:
        """O1: whether `street` is `position` or a neighbour of it. No position means the hub."""
        if position is None:
            return street in self.hub_streets
        return street == position or street in self.neighbours[position]
