"""The timetable as it is set up."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from app.refusals import InvalidError
from app.rules.clock import Clock
from app.services.desk.timetable import started

DAY = 24 * 3600
LONGEST_BREAK = 8


@dataclass(frozen=True, slots=True)
class Timing:
    time_zone: str
    round_seconds: int
    report_seconds: int
    # In `time_zone` unless it has an offset. None leaves the start to a referee.
    starts_at: datetime | None = None

    def clock(self, now: float) -> Clock:
        zone = zone_named(self.time_zone)
        if self.report_seconds > self.round_seconds:
            raise InvalidError("report_window_too_long")
        clock = Clock(self.round_seconds, self.report_seconds)
        if self.starts_at is None:
            return clock
        start = (self.starts_at if self.starts_at.tzinfo else self.starts_at.replace(tzinfo=zone)).timestamp()
        # A time field shows whole minutes, so the minute that has just begun is not in the past.
        if start < now - 60:
            raise InvalidError("start_in_past")
        if start > now + 1000 * DAY:
            raise InvalidError("start_too_far")
        return started(clock, start, self.time_zone)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InvalidError("unknown_time_zone", name=name[:100]) from error


def planned_fights(clock: Clock, rounds: int, breaks: Mapping[int, int]) -> list[float]:
    """When each fight falls if nothing delays it. Without a start, in seconds from one."""
    if clock.starts_at is None:
        clock = clock.started(0, top_of_hour=0)
    fights = []
    for number in range(1, rounds + 1):
        fights.append(clock.fight_at)
        clock = clock.at(clock.fight_at, breaks.get(number, 0)).published(clock.fight_at, postpone=False)
    return fights
