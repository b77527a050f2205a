"""An effect as data, and what all of a round's effects come to."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from app.rules.rank_rule import RankRule


@dataclass(frozen=True, slots=True)
class Effect:
    """`effect` is its kind, which says which of the other fields it has."""

    effect: str
    rank: str | None = None
    attack: int | None = None
    defence: int | None = None
    times: int | None = None


@dataclass(frozen=True, slots=True)
class Twist:
    """How a round differs from an ordinary one."""

    # By rank, and whether the card defends.
    printed: Mapping[tuple[str, bool], int] = field(default_factory=dict)
    striders: frozenset[str] = frozenset()
    raiders: frozenset[str] = frozenset()
    attack_bonus: int = 0
    defence_bonus: int = 0
    times: int = 1

    def bonus(self, defends: bool) -> int:
        return self.defence_bonus if defends else self.attack_bonus


ORDINARY = Twist()


@dataclass(frozen=True, slots=True)
class EffectKind:
    id: str
    # Untranslated.
    label: str
    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    apply: Callable[[Effect, Twist], Twist]
    # Untranslated, with the effect's fields as parameters. There is none where the effect changes nothing.
    sentences: Callable[[Effect, Mapping[str, RankRule]], Iterator[str]]
    # What the rule sheet adds.
    fine_print: str = ""
