"""Who acts, and the secret that proves it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    ORGANISER = "organiser"
    REFEREE = "referee"
    CAPTAIN = "captain"
    PLAYER = "player"
    MARSHAL = "marshal"
    # The server itself: the clock and the bots.
    SYSTEM = "system"


@dataclass(frozen=True, slots=True)
class Actor:
    """A captain's seat is the team's id, a player's the player's id, and a referee's or a marshal's a number."""

    role: Role
    seat: str = ""

    @property
    def team(self) -> str | None:
        """The team that a captain or a player belongs to."""
        return self.seat.partition("/")[0] if self.role in (Role.CAPTAIN, Role.PLAYER) else None

    def __str__(self) -> str:
        return f"{self.role}/{self.seat}" if self.seat else self.role.value


ORGANISER = Actor(Role.ORGANISER)
SYSTEM = Actor(Role.SYSTEM)


@dataclass(frozen=True, slots=True)
class Access:
    actor: Actor
    token: str
    # Short enough to type from paper.
    code: str
    joined_at: float | None = None
    # Of a referee or a marshal, for the log.
    name: str = ""


# Theirs are a game's `passes`. Released programs take its `accesses` for captains and referees.
PASS_HOLDERS = frozenset({Role.PLAYER, Role.MARSHAL})


def in_order(accesses: Iterable[Access]) -> tuple[Access, ...]:
    """By role and seat, with referee 10 after referee 9."""

    def place(access: Access) -> tuple[str, str]:
        seat = access.actor.seat
        return access.actor.role, seat if access.actor.team else seat.zfill(2)

    return tuple(sorted(accesses, key=place))
