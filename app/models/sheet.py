"""One team's record of one round: its placements, and all that happened to them after the fight."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.models.access import Actor
from app.models.sighting import Position
from app.rules.placement import Placement, in_order


@dataclass(frozen=True, slots=True)
class Move:
    """One player's line, before and after. None is standing nowhere."""

    player: str
    before: Placement | None
    after: Placement | None


def moves_between(before: Iterable[Placement], after: Iterable[Placement]) -> tuple[Move, ...]:
    old, new = {each.player: each for each in before}, {each.player: each for each in after}
    return tuple(
        Move(player, old.get(player), new.get(player)) for player in old | new if old.get(player) != new.get(player)
    )


def moves_to(current: tuple[Placement, ...], wanted: Iterable[Placement]) -> tuple[Move, ...]:
    """Picks are recorded apart, so a line that is otherwise unchanged keeps its own."""
    kept = {replace(line, hypnotises=None): line for line in current}
    return moves_between(current, in_order(kept.get(line, line) for line in wanted))


def with_moves(placements: Iterable[Placement], moves: Iterable[Move], *, undo: bool = False) -> tuple[Placement, ...]:
    lines: dict[str, Placement | None] = {each.player: each for each in placements}
    lines.update({move.player: move.before if undo else move.after for move in moves})
    return in_order(line for line in lines.values() if line)


class Kind(StrEnum):
    CONFIRMATION = "confirmation"
    WITHDRAWAL = "withdrawal"
    PICK = "pick"
    LOT = "lot"
    REQUEST = "request"
    LATE_PLAN = "late_plan"
    ENTRY = "entry"
    SIGHTING = "sighting"


class Status(StrEnum):
    APPLIED = "applied"
    PENDING = "pending"
    ACCEPTED = "accepted"
    REFUSED = "refused"
    # It took effect, and a referee's later entry put the lines back.
    UNDONE = "undone"


@dataclass(frozen=True, slots=True)
class Amendment:
    """Something said after the fight. A pending one does not count until a referee accepts it."""

    kind: Kind
    by: Actor
    at: float
    moves: tuple[Move, ...] = ()
    confirms: frozenset[str] = frozenset()
    status: Status = Status.APPLIED
    late: bool = False
    note: str = ""
    # When it took effect, and the sheet's version just after.
    effective_at: float = 0
    version: int = 0
    judge: Actor | None = None
    # By the phone's word, which may have had no signal for long.
    made_at: float | None = None
    # Of an entry that undoes or redoes another amendment: that one's number.
    about: int | None = None
    # The team had sent nothing before it.
    is_first: bool = False
    # Of a squad's sighting: where it was placed, and everyone whom it saw there.
    street: str | None = None
    seen: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        """Its kind, as the desk and the log call it."""
        return "stayed_home" if self.is_first and not self.moves else self.kind.value

    @property
    def counts(self) -> bool:
        """Whether it has taken effect at some time."""
        return self.stands or self.status is Status.UNDONE

    @property
    def stands(self) -> bool:
        return self.status in (Status.APPLIED, Status.ACCEPTED)


@dataclass(frozen=True, slots=True)
class Sheet:
    placements: tuple[Placement, ...] = ()
    # Grows whenever the placements change.
    version: int = 0
    # None tells a team that sent nothing from one that deliberately stays at home.
    saved_at: float | None = None
    saved_by: Actor | None = None
    confirmed: frozenset[str] = frozenset()
    # Hypnotists whose pick a referee has let go.
    lapsed: frozenset[str] = frozenset()
    amendments: tuple[Amendment, ...] = ()
    # When the plan that was saved before the fight was made.
    planned_at: float | None = None
    # Its version while it was blank. After a void, a lower one is from the round's earlier try.
    blank_version: int = 0
    # By player.
    positions: Mapping[str, Position] = field(default_factory=dict)

    @property
    def is_saved(self) -> bool:
        return self.saved_at is not None

    @property
    def plan_made_at(self) -> float | None:
        """Of the plan that counts: a late one that was accepted, or else the sealed one."""
        accepted = [each for each in self.amendments if each.kind is Kind.LATE_PLAN and each.stands]
        if latest := max(accepted, key=lambda each: each.version, default=None):
            return latest.made_at or latest.at
        return self.planned_at

    def with_amendment(self, number: int, amendment: Amendment) -> "Sheet":
        """With one amendment, counted from 1, replaced."""
        return replace(self, amendments=(*self.amendments[: number - 1], amendment, *self.amendments[number:]))
