"""Command time (T1, T2): stored deadlines and arithmetic. Moments are seconds since the epoch."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum


class Phase(StrEnum):
    WAITING = "waiting"
    PLANNING = "planning"
    REPORTING = "reporting"
    JUDGING = "judging"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Clock:
    """The timetable of the first unpublished round. Fights fall on marks: `origin` plus whole rounds."""

    round_seconds: int = 900
    report_seconds: int = 300
    origin: float = 0
    starts_at: float | None = None
    fight_at: float = 0
    # Stored, not worked out from the time, so that no jump of the system clock can undo it.
    sealed: bool = False
    report_until: float = 0
    following_fight_at: float = 0
    postponed: bool = False
    paused_at: float | None = None
    # Set once the start has come, so that a system clock set back cannot return the game to before its start.
    is_under_way: bool = False

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def next_fight_at(self) -> float:
        return self.following_fight_at if self.sealed else self.fight_at

    def phase(self, now: float) -> Phase:
        """Of a clock that has been through `at(now)`."""
        if self.sealed:
            return Phase.REPORTING if (self.paused_at or now) < self.report_until else Phase.JUDGING
        is_early = self.starts_at is None or (now < self.starts_at and not self.is_under_way)
        return Phase.WAITING if is_early else Phase.PLANNING

    def at(self, now: float, break_slots: int = 0) -> "Clock":
        """The clock with every deadline up to `now` applied, however long nobody looked. A break follows the fight."""
        if self.starts_at is None or self.is_paused:
            return self
        clock = self if self.is_under_way or now < self.starts_at else replace(self, is_under_way=True)
        if not clock.sealed and now >= clock.fight_at:
            clock = clock._sealed_at(clock.fight_at, following=clock.fight_at + (1 + break_slots) * clock.round_seconds)
        if clock.sealed and now >= clock.following_fight_at:
            # A fight never happens on an unpublished map.
            missed = (now - clock.following_fight_at) // clock.round_seconds + 1
            later = clock.following_fight_at + missed * clock.round_seconds
            clock = replace(clock, following_fight_at=later, postponed=True)
        return clock

    def next_deadline(self, now: float) -> float | None:
        """When `at`, `phase` or `is_tight` will next give another answer."""
        if self.starts_at is None or self.is_paused:
            return None
        tight_from = math.nextafter(self.following_fight_at - self.round_seconds / 3, math.inf)
        after_fight = (self.report_until, tight_from, self.following_fight_at)
        moments = after_fight if self.sealed else (self.starts_at, self.fight_at)
        return min((moment for moment in moments if moment > now), default=None)

    def first_mark(self, moment: float) -> float:
        """The first mark at least two thirds of a round after `moment`."""
        earliest = moment + self.round_seconds * 2 / 3
        return self.origin + math.ceil((earliest - self.origin) / self.round_seconds) * self.round_seconds

    def started(self, moment: float, top_of_hour: float) -> "Clock":
        """Rounds that divide an hour keep to the wall clock's marks; others count from the start."""
        origin = top_of_hour if 3600 % self.round_seconds == 0 else math.floor(moment)
        clock = replace(self, origin=origin, starts_at=moment)
        return replace(clock, fight_at=clock.first_mark(moment))

    def fought_early(self, now: float, break_slots: int = 0) -> "Clock":
        following = self.first_mark(now) + break_slots * self.round_seconds
        return replace(self, paused_at=None)._sealed_at(now, following)

    def is_tight(self, now: float) -> bool:
        """Whether publishing now would leave under a third of a round to plan and run."""
        return self.sealed and not self.is_paused and self.following_fight_at - now < self.round_seconds / 3

    def published(self, now: float, *, postpone: bool) -> "Clock":
        clock = self.put_off() if postpone and self.is_tight(now) else self
        return replace(clock, sealed=False, fight_at=clock.following_fight_at)

    def put_off(self, slots: int = 1) -> "Clock":
        """The next fight, some slots later."""
        delay = slots * self.round_seconds
        if self.sealed:
            return replace(self, following_fight_at=self.following_fight_at + delay, postponed=True)
        return replace(self, fight_at=self.fight_at + delay, postponed=True)

    def can_be_brought_back(self, now: float) -> bool:
        """Whether undoing a postponement would leave a third of a round to plan and run."""
        return self.postponed and not self.is_paused and self.next_fight_at - now >= self.round_seconds * 4 / 3

    def brought_back(self) -> "Clock":
        return replace(self.put_off(-1), postponed=False)

    def _sealed_at(self, moment: float, following: float) -> "Clock":
        return replace(
            self,
            sealed=True,
            is_under_way=True,
            fight_at=moment,
            report_until=moment + self.report_seconds,
            following_fight_at=following,
            postponed=False,
        )

    def paused(self, now: float) -> "Clock":
        return replace(self, paused_at=now)

    def resumed(self, now: float) -> "Clock":
        """Back on the grid, never earlier than announced. A report window keeps the time that it had left."""
        clock = replace(self, paused_at=None)
        if not self.sealed:
            return replace(clock, fight_at=max(self.fight_at, self.first_mark(now)))
        left = self.report_until - (self.paused_at or now)
        return replace(
            clock,
            report_until=now + left if left > 0 else self.report_until,
            following_fight_at=max(self.following_fight_at, self.first_mark(now)),
        )

    def reopened(self, fought_at: float, now: float) -> "Clock":
        """Back to the round before, with its report window shut. The coming fight keeps its time."""
        return replace(
            self,
            sealed=True,
            fight_at=fought_at,
            report_until=min(fought_at + self.report_seconds, self.paused_at or now),
            following_fight_at=self.fight_at,
        )

    def replayed(self, now: float) -> "Clock":
        """The same round again, from its planning."""
        return replace(self, sealed=False, fight_at=self.first_mark(now), postponed=False)

    def rescheduled(self, now: float) -> "Clock":
        """After a jump of the system clock: the next fight is on the first mark, even one earlier than announced."""
        clock = replace(self, starts_at=min(self.starts_at or now, now), postponed=False)
        if not self.sealed:
            return replace(clock, fight_at=self.first_mark(now))
        report_until = min(self.report_until, now + self.report_seconds)
        return replace(clock, report_until=report_until, following_fight_at=self.first_mark(now))
