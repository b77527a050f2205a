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
Item = TypeVar("Item")
Waiting = tuple[Callable[[], object], asyncio.Future[object]]
Lines = dict[str, deque[Waiting]]

# A publication takes about four times as long as a save, and a save that comes next has to wait for this commit.
MOST_SAVES, MOST_PUBLICATIONS = 40, 10
MOST_THREADS = 6


def in_a_rush(register: Callable[[Any], object], *, is_save: bool = True) -> Callable[[Route], Route]:
    """`@in_a_rush(router.put(...))`, for a route with a `call` that does nothing but change a game and tell of it."""

    def decorate(route: Route) -> Route:
        @wraps(route)
        async def queued(**arguments: Any) -> object:
            call: Call = arguments["call"]
            return await call.backend.one(WriteLine).join(
                call.backend, call.game_id, partial(route, **arguments), is_save
            )

        register(queued)
        return route

    return decorate


class WriteLine:
    """Games take turns in it, so one that sends a thousand saves is ahead of another's by one. Saves go first."""

    def __init__(self) -> None:
        self._saves: Lines = {}
        self._publications: Lines = {}
        # Its own, so that no save waits for a thread behind a flood of pages.
        self._threads = CapacityLimiter(MOST_THREADS)
        self._writing: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._writing is not None and not self._writing.done()

    async def join(self, backend: Backend, game_id: str, action: Callable[[], object], is_save: bool) -> object:
        if backend.database.is_shared:
            # PostgreSQL writes for several games at once.
            return await to_thread.run_sync(action, limiter=self._threads)
        answer = asyncio.get_running_loop().create_future()
        (self._saves if is_save else self._publications).setdefault(game_id, deque()).append((action, answer))
        if not self.is_busy:
            self._writing = asyncio.create_task(self._write(backend))
        return await answer

    async def _write(self, backend: Backend) -> None:
        while batch := next_in_turn(self._saves, MOST_SAVES) + next_in_turn(self._publications, MOST_PUBLICATIONS):
            actions = [action for action, _ in batch]
            outcomes = await to_thread.run_sync(in_one_commit, backend, actions, limiter=self._threads)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.done():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)


def next_in_turn(lines: dict[str, deque[Item]], most: int) -> list[Item]:
    """Takes one from each game's line, and round again."""
    batch: list[Item] = []
    while lines and len(batch) < most:
        game_id = next(iter(lines))
        line = lines.pop(game_id)
        batch.append(line.popleft())
        if line:
            lines[game_id] = line
    return batch
