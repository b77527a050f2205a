"""How this process is coping. Several workers tell each other through files, so any of them can speak for all."""

import asyncio
import os
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from app.web.live.broadcast import Broadcaster

PULSE_SECONDS = 0.1
SHARE_SECONDS = 1
# A stall must still show at the next scrape. A worker that has been silent for this long is gone.
WINDOW_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Reading:
    worker: int
    lag: float
    worst_lag: float
    unsent_age: float
    worst_unsent_age: float
    streams: int


_READING = TypeAdapter(Reading)


class Vitals:
    def __init__(self, broadcaster: Broadcaster, shared_folder: Path | None) -> None:
        self._broadcaster, self._folder = broadcaster, shared_folder
        # When, the loop's lag, and the age of the oldest unsent update.
        self._pulses: deque[tuple[float, float, float]] = deque([(time.monotonic(), 0, 0)])

    async def watch(self) -> None:
        sharing = asyncio.create_task(self._share(self._folder)) if self._folder else None
        try:
            while True:
                due = time.monotonic() + PULSE_SECONDS
                await asyncio.sleep(PULSE_SECONDS)
                now = time.monotonic()
                self._pulses.append((now, max(0, now - due), self._broadcaster.oldest_unsent_age()))
                while self._pulses[0][0] < now - WINDOW_SECONDS:
                    self._pulses.popleft()
        finally:
            if sharing:
                sharing.cancel()

    async def readings(self) -> list[Reading]:
        others = await asyncio.to_thread(_read_others, self._folder) if self._folder else []
        return [self._own(), *others]

    def _own(self) -> Reading:
        _, lags, ages = zip(*self._pulses, strict=True)
        age = self._broadcaster.oldest_unsent_age()
        return Reading(os.getpid(), lags[-1], max(lags), age, max(age, *ages), self._broadcaster.listener_count)

    async def _share(self, folder: Path) -> None:
        path = folder / f"{os.getpid()}.json"
        try:
            while True:
                await asyncio.to_thread(_write, path, self._own())
                await asyncio.sleep(SHARE_SECONDS)
        finally:
            with suppress(OSError):
                path.unlink()


def _write(path: Path, reading: Reading) -> None:
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_bytes(_READING.dump_json(reading))
        draft.replace(path)


def _read_others(folder: Path) -> list[Reading]:
    """A worker whose loop stands still cannot say so, but its silence does."""
    found = []
    for path in folder.glob("*.json"):
        with suppress(OSError, ValidationError):
            reading, silence = _READING.validate_json(path.read_bytes()), time.time() - path.stat().st_mtime
            if silence > WINDOW_SECONDS:
                path.unlink()
            elif reading.worker != os.getpid():
                lag = max(reading.lag, silence - SHARE_SECONDS)
                found.append(replace(reading, lag=lag, worst_lag=max(lag, reading.worst_lag)))
    return found
