"""Gets a drawing from the database, or else has it made in the workshop: once, however many wait for it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from app.maps.drawing import MOST_STREETS_STRETCHED, Commission, Drawing
from app.maps.drawing.keeping import MEMORY, packed, unpacked
from app.refusals import StorageError
from app.services.boards.workshop import IDLE_NICENESS, Workshop
from app.services.core.backend import Backend
from app.store import drawings

Outcome = TypeVar("Outcome")

# A page that says that the map is being drawn is away for a moment before it asks again.
ABANDONED_AFTER_SECONDS = 5.0
RENEW_SECONDS = drawings.CLAIM_SECONDS / 3
POLL_SECONDS = 0.2


@dataclass
class _Job:
    task: asyncio.Task[Drawing]
    waiting: int = 0
    dropping: asyncio.TimerHandle | None = None


class Drawings:
    """Lives on the event loop. It has a workshop of its own, so no import or simulation can keep a map from a game."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self.workshop, self._idle_workshop = Workshop(), Workshop(IDLE_NICENESS)
        # Apart, so that a town never waits for a giant.
        self._towns, self._giants = asyncio.Semaphore(2), asyncio.Semaphore(1)

    async def obtain(
        self, backend: Backend, commission: Commission, subject: str = "", *, is_ahead: bool = False
    ) -> Drawing:
        """`subject` is the game or board that it is for. Only one caller at a time may be ahead of any need."""
        key = commission.key
        job = self._jobs.get(key)
        if job is None or job.task.done() or job.task.cancelling():
            job = self._jobs[key] = _Job(asyncio.create_task(self._get(backend, commission, subject, is_ahead)))
            job.task.add_done_callback(partial(self._end, key))
        if job.dropping:
            job.dropping.cancel()
        job.waiting += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.waiting -= 1
            if not job.waiting and not job.task.done():
                job.dropping = asyncio.get_running_loop().call_later(ABANDONED_AFTER_SECONDS, job.task.cancel)

    async def close(self) -> None:
        tasks = [job.task for job in self._jobs.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _end(self, key: str, task: asyncio.Task[Drawing]) -> None:
        if key in self._jobs and self._jobs[key].task is task:
            del self._jobs[key]
        if not task.cancelled():
            # Or asyncio would complain of a failure that nobody stayed to hear of.
            task.exception()

    async def _get(self, backend: Backend, commission: Commission, subject: str, is_ahead: bool) -> Drawing:
        key = commission.key
        while not (content := await asyncio.to_thread(_load, backend, key)):
            if known := MEMORY.get(key):
                content = await asyncio.to_thread(packed, known)
            elif await _claim(backend, key):
                content = await self._make(backend, commission, is_ahead)
            else:
                await asyncio.sleep(POLL_SECONDS)
                continue
            await _write(backend, partial(drawings.save, key=key, content=content, subject=subject, now=backend.now()))
            break
        drawing = MEMORY.get(key) or await asyncio.to_thread(unpacked, content)
        MEMORY.put(key, drawing)
        return drawing

    async def _make(self, backend: Backend, commission: Commission, is_ahead: bool) -> bytes:
        # Without what it has cached, which would be sent along.
        bare = Commission(commission.town.model_copy(), commission.for_paper)
        renewing = asyncio.create_task(_keep_claim(backend, commission.key))
        try:
            if is_ahead:
                return await self._idle_workshop.run(Commission.packed, bare)
            async with self._giants if len(bare.town.streets) > MOST_STREETS_STRETCHED else self._towns:
                return await self.workshop.run(Commission.packed, bare)
        finally:
            renewing.cancel()


def _load(backend: Backend, key: str) -> bytes | None:
    with backend.database.reading() as connection:
        return drawings.load(connection, key)


async def _claim(backend: Backend, key: str) -> bool:
    if not backend.database.is_shared:
        return True
    return await _write(backend, partial(drawings.claim, key=key, now=time.time())) is not False


async def _keep_claim(backend: Backend, key: str) -> None:
    while backend.database.is_shared:
        await asyncio.sleep(RENEW_SECONDS)
        await _write(backend, partial(drawings.renew_claim, key=key, now=time.time()))


async def _write(backend: Backend, change: Callable[[Connection], Outcome]) -> Outcome | None:
    """None if it failed. With a full disk, maps are still drawn and shown."""

    def write() -> Outcome:
        with backend.database.writing() as connection:
            return change(connection)

    with suppress(StorageError):
        return await asyncio.to_thread(write)
    return None
