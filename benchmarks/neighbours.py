"""A game's saves while another game or client does its worst, and 45 screens after a restart."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks.first_load import load_board
from benchmarks.rig import servers
from benchmarks.rig.abuser import Abuser
from benchmarks.rig.abuses import ABUSES, Sink, create, succeed
from benchmarks.rig.bystander import Bystander
from benchmarks.rig.clients import Client, open_screens, request_bytes, run, until
from benchmarks.rig.matches import Match

SHORTEST_SECONDS = 4


@asynccontextmanager
async def saving(bystander: Bystander, port: int, title: str, quiet: float = 0) -> AsyncIterator[None]:
    bystander.saves, bystander.refused = [], 0
    saves = asyncio.create_task(bystander.keep_saving(port))
    yield
    # One that is being held up must be counted.
    made = len(bystander.saves)
    await until(lambda: len(bystander.saves) > made or saves.done())
    saves.cancel()
    usual, slowest = median(bystander.saves), max(bystander.saves)
    ratio = slowest / (quiet or usual)
    print(f"  {title:42}{usual * 1000:8.0f}{slowest * 1000:9.0f}{ratio:13.1f}{bystander.refused:9}", flush=True)


def screens_of(match: Match) -> list[bytes]:
    """Eight projectors or parents, four captains, 32 players and the desk."""
    desk = match.desk_page().replace(b" HTTP/", b"?live=stream HTTP/", 1)
    return [*[match.projector_stream()] * 7, *match.streams(with_players=True), desk]


async def reload_all(port: int, match: Match) -> None:
    """Each loads its page, and then opens its stream."""

    async def reload(stream: bytes) -> None:
        await succeed(port, stream.replace(b"?live=stream", b"", 1))
        await open_screens(port, [stream], Sink, are_settled=False)

    await asyncio.gather(*map(reload, screens_of(match)))


async def compare(folder: Path) -> None:
    name, town = load_board(None, "Velké náměstí")
    print(f"{'A save of another game':44}{'median':>8}{'slowest':>9}{'times quiet':>13}{'refused':>9}")
    with servers.product(folder) as server:
        bystander, real = await Bystander.start(server.port, round_seconds=86_399), await create(server.port, map=town)
        await reload_all(server.port, real)
        await bystander.watch(server.port)
        async with saving(bystander, server.port, "a quiet server (ms)"):
            await asyncio.sleep(SHORTEST_SECONDS)
        quiet = median(bystander.saves)
        for title in ABUSES:
            with Abuser() as abuser:
                await abuser.prepare(server, title)
                async with saving(bystander, server.port, title, quiet):
                    await abuser.repeat([title], SHORTEST_SECONDS)
    with servers.product(folder) as server:
        await (await Client.to(server.port)).succeed(request_bytes("GET", "/health", {}))
        began = time.perf_counter()
        async with saving(bystander, server.port, "45 screens reload after a restart", quiet):
            await reload_all(server.port, real)
            live_after = time.perf_counter() - began
        began = time.perf_counter()
        await reload_all(server.port, real)
        again = time.perf_counter() - began
    print("  The goal is 10 times a quiet save, or 250 ms.")
    print(f"From the restarted server's first answer until 45 screens of {name} are live: {live_after:.2f} s")
    print(f"  {live_after / again:.1f} times a second reload. The goal is 2 s.")


def main() -> None:
    with servers.scratch() as folder:
        run(compare(folder))


if __name__ == "__main__":
    main()
