"""The writes that hundreds send in the same second. On SQLite they wait in one line, and need no thread each."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from app.services.core.backend import Backend
from app.services.core.games import Call
from app.services.core.write_path import in_one_commit

Route = TypeVar("Route", bound=Callable[..., Any])
Waiting = tuple[Callable[[], object], asyncio.Future[object]]

MOST_IN_A_COMMIT = 50
MOST_THREADS = 6


def in_a_rush(register: Callable[[Any], object]) -> Callable[[Route], Route]:
    """`@in_a_rush(router.put(...))`, for a route with a `call` that does nothing but change a game and tell of it."""

    def decorate(route: Route) -> Route:
        @wraps(route)
        async def queued(**arguments: Any) -> object:
            call: Call = arguments["call"]
            return await call.backend.one(WriteLine).join(call.backend, call.game_id, partial(route, **arguments))

        register(queued)
        return route

    return decorate


class WriteLine:
    """Games take turns in it, so one that sends a thousand saves is ahead of another's by one."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Waiting]] = {}
        # Its own, so that no save waits for a thread behind a flood of pages.
        self._threads = CapacityLimiter(MOST_THREADS)
        self._writing: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._writing is not None and not self._writing.done()

    async def join(self, backend: Backend, game_id: str, action: Callable[[], object]) -> object:
        if backend.database.is_shared:
            # PostgreSQL writes for several games at once.
            return await to_thread.run_sync(action, limiter=self._threads)
        answer = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(game_id, deque()).append((action, answer))
        if not self.is_busy:
            self._writing = asyncio.create_task(self._write(backend))
        return await answer

    async def _write(self, backend: Backend) -> None:
        while batch := self._next_batch():
            actions = [action for action, _ in batch]
            outcomes = await to_thread.run_sync(in_one_commit, backend, actions, limiter=self._threads)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.done():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)

    def _next_batch(self) -> list[Waiting]:
        batch: list[Waiting] = []
        while self._waiting and len(batch) < MOST_IN_A_COMMIT:
            game_id = next(iter(self._waiting))
            line = self._waiting.pop(game_id)
            batch.append(line.popleft())
            if line:
                self._waiting[game_id] = line
        return batch
