"""Runs abuses in a process of their own, so that their client's work is not counted as another game's waiting."""

import asyncio
import multiprocessing
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from benchmarks.rig.abuses import ABUSES, Bout
from benchmarks.rig.servers import Server, allow_many_sockets

# When each of an abuse's bouts began and ended, by the time of day.
Spans = dict[str, list[tuple[float, float]]]

# Of that process. Its loop lasts from one call to the next, since the prepared bouts hold connections.
_runner = asyncio.Runner()
_bouts: dict[str, Bout] = {}


class Abuser(ProcessPoolExecutor):
    def __init__(self) -> None:
        super().__init__(1, multiprocessing.get_context("spawn"), allow_many_sockets)

    async def prepare(self, server: Server, title: str) -> None:
        await asyncio.wrap_future(self.submit(_run, _prepare, server, title))

    async def repeat(self, titles: list[str], seconds: float, *, with_pauses: bool = False) -> Spans:
        """All at once, each at least once."""
        return await asyncio.wrap_future(self.submit(_run, _repeat_all, titles, seconds, with_pauses))


def _run(work: Callable[..., Awaitable[Any]], *arguments: object) -> Any:
    return _runner.run(work(*arguments))


async def _prepare(server: Server, title: str) -> None:
    _bouts[title] = await ABUSES[title][0](server)


async def _repeat_all(titles: list[str], seconds: float, with_pauses: bool) -> Spans:
    spans: Spans = {title: [] for title in titles}
    end = time.time() + seconds

    async def repeat(title: str) -> None:
        while (began := time.time()) < end:
            await _bouts[title]()
            spans[title].append((began, time.time()))
            await asyncio.sleep(min(began + ABUSES[title][1] * with_pauses, end) - time.time())

    await asyncio.gather(*map(repeat, titles))
    return spans
