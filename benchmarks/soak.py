"""All of `neighbours`' abuses at once for an hour, beside a game that plays a round a minute by its own clock.

python -m benchmarks.soak [--minutes N]
"""

import argparse
import asyncio
import time
from datetime import UTC, datetime
from statistics import median, quantiles

from benchmarks.rig import servers
from benchmarks.rig.abuser import Abuser
from benchmarks.rig.abuses import ABUSES
from benchmarks.rig.bystander import Bystander
from benchmarks.rig.clients import run

# It does not divide an hour, so rounds count from the start.
ROUND_SECONDS, REPORT_SECONDS = 61, 10
ROUNDS_A_LINE = 5


async def play(server: servers.Server, rounds: int) -> None:
    start = int(time.time()) + 5
    bystander = await Bystander.start(
        server.port,
        starts_at=datetime.fromtimestamp(start, UTC).isoformat(),
        round_seconds=ROUND_SECONDS,
        report_seconds=REPORT_SECONDS,
        auto_publish=True,
        rules={"rounds": rounds + 1, "events": {}},
    )
    await bystander.watch(server.port)
    await asyncio.sleep(start + 1 - time.time())
    print("Of 37 screens the last saw a fight or its results this late, at worst. Times are in ms.")
    print(
        f"{'round':>6}{'fight':>8}{'results':>9}{'saves':>7}{'median':>8}{'p99':>6}{'slowest':>9}{'refused':>9}{'MB':>6}"
    )
    fights, results, memory = [], [], []
    for number in range(1, rounds + 1):
        fight_at = start + number * ROUND_SECONDS
        await bystander.keep_saving(server.port, number, until=fight_at - 1)
        await asyncio.sleep(fight_at + REPORT_SECONDS + 5 - time.time())
        fights.append(bystander.last_saw("reporting", number) - fight_at)
        results.append(bystander.last_saw("planning", number + 1) - fight_at - REPORT_SECONDS)
        memory.append(server.megabytes())
        if number % ROUNDS_A_LINE == 0 or number == rounds:
            saves = [each * 1000 for each in bystander.saves]
            late = f"{number:6}{max(fights) * 1000:8.0f}{max(results) * 1000:9.0f}"
            saved = f"{len(saves):7}{median(saves):8.0f}{quantiles(saves, n=100)[-1]:6.0f}{max(saves):9.0f}"
            print(f"{late}{saved}{bystander.refused:9}{max(memory):6.0f}", flush=True)
            fights, results, memory, bystander.saves, bystander.refused = [], [], [], [], 0


async def soak(minutes: int) -> None:
    with servers.product() as server, Abuser() as abuser:
        for title in ABUSES:
            await abuser.prepare(server, title)
        abusing = abuser.repeat(list(ABUSES), minutes * ROUND_SECONDS + 20, with_pauses=True)
        bouts, _ = await asyncio.gather(abusing, play(server, minutes))
        print(f"The server logged {len(server.log.read_text().splitlines())} lines.\n{server.log.read_text()[:3000]}")
    for title in ABUSES:
        print(f"{bouts[title]:6} bouts: {title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, choices=range(1, 99), metavar="N")
    run(soak(parser.parse_args().minutes))


if __name__ == "__main__":
    main()
