"""What a special round is (S1)."""

from dataclasses import dataclass, replace
from functools import cached_property

from app.rules.effects import EFFECTS
from app.rules.effects.effect import ORDINARY, Effect, Twist


@dataclass(frozen=True)
class Special:
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    picture: str | None = None

    @cached_property
    def twist(self) -> Twist:
        twist = ORDINARY
        for effect in self.effects:
            twist = EFFECTS[effect.effect].apply(effect, twist)
        return twist

    @property
    def ranks(self) -> tuple[str, ...]:
        """Those that it is about."""
        return tuple(dict.fromkeys(effect.rank for effect in self.effects if effect.rank))

    def playing_as(self, other: "Special") -> "Special":
        """This name, text and picture, with the other's effects."""
        return replace(self, effects=other.effects)
