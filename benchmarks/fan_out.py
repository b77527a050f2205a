"""From the publish request to the last of many screens, beside a bare FastAPI broadcast and boardgame.io."""

import asyncio
import socket
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import median

from app.rules.house_rules import Rules
from benchmarks.rig import rivals, servers
from benchmarks.rig.clients import HOST, Client, last_shown, open_screens, request_bytes, run, settle
from benchmarks.rig.matches import Match, bot_rounds

ROUNDS = 9
# The first publication also compiles templates and warms caches.
WARM_UP = 1
# Systems limit the sockets of one process, so with many screens the contenders meet bare in groups.
MOST_SOCKETS = 15_000


async def bare(port: int, count: int) -> AsyncIterator[float]:
    client, screens = await Client.to(port), await open_screens(port, [request_bytes("GET", "/events", {})] * count)
    while True:
        await settle(screens)
        began = time.perf_counter()
        await client.succeed(request_bytes("POST", "/broadcast", {}))
        yield await last_shown(screens, b"data: x") - began


async def boardgame_io(port: int, count: int) -> AsyncIterator[float]:
    screens = await open_screens(port, [rivals.UPGRADE] * count, rivals.Spectator)
    for moves in range(ROUNDS + WARM_UP):
        await settle(screens)
        began = time.perf_counter()
        screens[0].move(moves)
        yield await last_shown(screens, b'"round":%d' % (moves + 1)) - began


async def product(port: int, count: int, stream: str, stalled: int = 0) -> AsyncIterator[float]:
    client, rules = await Client.to(port), Rules(rounds=ROUNDS + WARM_UP + 1)
    match = await Match.create(client, rules={"rounds": rules.rounds})
    request = match.api_stream() if stream == "api" else match.projector_stream()
    with ExitStack() as sockets:
        await stall(sockets, port, match, client, stalled)
        screens = await open_screens(port, [request] * count)
        for state, plans in bot_rounds(rules):
            publish = await match.fight(client, state.round, plans)
            await settle(screens)
            began = time.perf_counter()
            await client.succeed(publish)
            marker = b'"published":%d,' % state.round if stream == "api" else b'data-round="%d"' % (state.round + 1)
            yield await last_shown(screens, marker) - began


async def stall(sockets: ExitStack, port: int, match: Match, client: Client, count: int) -> None:
    """Opens projectors that never read, and sends them more than the system will buffer."""
    for _ in range(count):
        deaf = sockets.enter_context(socket.socket())
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        deaf.connect((HOST, port))
        deaf.sendall(match.projector_stream().replace(b"gzip", b"identity"))
    for _ in range(150 if count else 0):
        await match.referee(client, "POST", "/pause")
        await match.referee(client, "POST", "/resume")


BARE, RIVAL = "bare FastAPI, 4 KB", "boardgame.io, 4 KB"
CONTENDERS = {
    BARE: (servers.bare, bare),
    "the projector's stream": (servers.product, partial(product, stream="projector")),
    "the same, with 10 stalled screens": (servers.product, partial(product, stream="projector", stalled=10)),
    "G/events": (servers.product, partial(product, stream="api")),
    RIVAL: (rivals.boardgame_io, boardgame_io),
}


async def compare(count: int, names: Sequence[str]) -> None:
    """They take turns, round by round, so that all meet the same weather on this machine."""
    with ExitStack() as stack:
        running = {name: stack.enter_context(CONTENDERS[name][0]()) for name in (BARE, *names)}
        contenders = {name: CONTENDERS[name][1](server.port, count) for name, server in running.items()}
        times: dict[str, list[float]] = {name: [] for name in contenders}
        for _ in range(ROUNDS + WARM_UP):
            for name, contender in contenders.items():
                times[name].append(await anext(contender))
        for name, server in running.items():
            seconds, least = median(times[name][WARM_UP:]), median(times[BARE][WARM_UP:])
            print(
                f"  {name:36}{seconds * 1000:6.1f} ms{seconds / least:6.2f} times bare{server.peak_megabytes():6.0f} MB"
            )
            await contenders[name].aclose()
    # Lets this side notice that the servers have gone, and close its sockets.
    await asyncio.sleep(1)


def main() -> None:
    names = [name for name in CONTENDERS if name != BARE]
    if not rivals.has_boardgame_io():
        names.remove(RIVAL)
        print("boardgame.io is left out: it needs Node.js and npm.")
    for count in map(int, sys.argv[1:] or (1000, 5000)):
        print(f"{count:,} screens, median of {ROUNDS} publications, and the server's peak memory")
        at_once = max(1, MOST_SOCKETS // count - 1)
        for start in range(0, len(names), at_once):
            run(compare(count, names[start : start + at_once]))


if __name__ == "__main__":
    main()
