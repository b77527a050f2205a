"""One street's fight (F1 to F4, H1, H2)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter

from app.rules.abilities import hypnotises
from app.rules.house_rules import CLASSIC, Rules
from app.rules.placement import Placement
from app.rules.strength import HYPNOTISED, Because, Stance, Strength, strength_of

_TOTAL = attrgetter("total")


class Outcome(StrEnum):
    CAPTURED = "captured"
    HELD = "held"
    TIE = "tie"
    NO_STRENGTH = "no_strength"


@dataclass(frozen=True, slots=True)
class Fighter:
    placement: Placement
    strength: Strength

    @property
    def is_hypnotised(self) -> bool:
        return self.strength.because is Because.HYPNOTISED


@dataclass(frozen=True, slots=True)
class Squad:
    team: str
    defends: bool
    fighters: tuple[Fighter, ...]
    total: int

    @property
    def bonus(self) -> int:
        """S5: the part of the total that is no card's."""
        return self.total - sum(fighter.strength.value for fighter in self.fighters)

    def has(self, rank: str) -> bool:
        return any(fighter.placement.rank == rank for fighter in self.fighters)


@dataclass(frozen=True, slots=True)
class Fight:
    street: str
    owner_before: str | None
    owner_after: str | None
    outcome: Outcome
    squads: tuple[Squad, ...]

    @property
    def captor(self) -> str | None:
        return self.owner_after if self.outcome is Outcome.CAPTURED else None


def possible_picks(hypnotist: Placement, standing: Iterable[Placement], rules: Rules = CLASSIC) -> list[str]:
    """H1, H2."""
    return hypnotises.targets(hypnotist, standing, rules)


def fight_in(street: str, owner: str | None, standing: Sequence[Placement], rules: Rules, event: str | None) -> Fight:
    """`standing` are the players in this street who are not ignored; there is at least one."""
    hypnotised = hypnotises.hypnotised(standing, rules)
    members: dict[str, list[Placement]] = {}
    for placement in standing:
        members.setdefault(placement.team, []).append(placement)
    squads = []
    for team, people in members.items():
        asleep = sum(each.player in hypnotised for each in people) if hypnotised else 0
        stance = Stance(rules, event, team == owner, len(people), asleep)
        fighters, total = [], rules.twist(event).bonus(stance.defends) if event else 0
        for each in people:
            strength = HYPNOTISED if each.player in hypnotised else strength_of(each.rank, stance)
            fighters.append(Fighter(each, strength))
            total += strength.value
        squads.append(Squad(team, stance.defends, tuple(fighters), total))
    squads.sort(key=_TOTAL, reverse=True)
    outcome = _outcome(squads, owner, rules)
    return Fight(street, owner, squads[0].team if outcome is Outcome.CAPTURED else owner, outcome, tuple(squads))


def _outcome(strongest_first: Sequence[Squad], owner: str | None, rules: Rules) -> Outcome:
    best, *others = strongest_first
    if others and others[0].total == best.total:
        return Outcome.TIE
    if best.defends:
        return Outcome.HELD
    if best.total == 0 and not (owner is None and rules.zero_strength_takes_neutral):
        return Outcome.NO_STRENGTH
    return Outcome.CAPTURED
