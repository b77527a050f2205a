"""Our stream against sse-starlette's, in the same server: processor time, which a busy machine hardly changes."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack
from statistics import median

from app.rules.house_rules import Rules
from app.web.live.streams import HEARTBEAT_SECONDS
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, last_shown, open_screens, run, settle
from benchmarks.rig.matches import Match, bot_rounds

ROUNDS = 9
MODULES = {"ours": "app", "sse-starlette": "benchmarks.rig.library_streams"}


async def publications(server: servers.Server, count: int) -> AsyncIterator[float]:
    client, rules = await Client.to(server.port), Rules(rounds=ROUNDS + 2)
    match = await Match.create(client, rules={"rounds": rules.rounds})
    screens = await open_screens(server.port, [match.projector_stream()] * count)
    for state, plans in bot_rounds(rules):
        publish = await match.fight(client, state.round, plans)
        await settle(screens)
        before = server.processor_seconds()
        await client.succeed(publish)
        await last_shown(screens, b'data-round="%d"' % (state.round + 1))
        yield server.processor_seconds() - before


async def compare(count: int) -> None:
    with ExitStack() as stack:
        running = [stack.enter_context(servers.product(module=module)) for module in MODULES.values()]
        empty = [server.peak_megabytes() for server in running]
        contenders = [publications(server, count) for server in running]
        # The first publication also compiles templates.
        rounds = [[await anext(each) for each in contenders] for _ in range(ROUNDS + 1)][1:]
        before = [server.processor_seconds() for server in running]
        await asyncio.sleep(2 * HEARTBEAT_SECONDS)
        figures = {
            "A publication, ms": [1000 * median(each) for each in zip(*rounds, strict=True)],
            "5 idle seconds, ms": [
                500 * (each.processor_seconds() - at) for each, at in zip(running, before, strict=True)
            ],
            "Memory added, MB": [each.peak_megabytes() - at for each, at in zip(running, empty, strict=True)],
        }
        for what, (ours, theirs) in figures.items():
            print(f"  {what:20}ours {ours:6.1f}   sse-starlette {theirs:6.1f}   {theirs / ours:.2f} times")
    # Lets this side notice that the servers have gone, and close its sockets.
    await asyncio.sleep(1)


if __name__ == "__main__":
    for screens in map(int, sys.argv[1:] or (40, 1000, 5000)):
        print(f"{screens:,} projectors")
        run(compare(screens))
