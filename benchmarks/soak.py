"""All of `neighbours`' abuses at once for an hour, beside a game that plays a round a minute by its own clock.

python -m benchmarks.soak [--minutes N]
"""

import argparse
import asyncio
import time
from datetime import UTC, datetime
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.rig import servers
from benchmarks.rig.abuser import Abuser
from benchmarks.rig.abuses import ABUSES, QUARTER_HOUR
from benchmarks.rig.bystander import Bystander
from benchmarks.rig.clients import run

# It does not divide an hour, so rounds count from the start.
ROUND_SECONDS, REPORT_SECONDS = 61, 10
ROUNDS_A_LINE = 5
STRAGGLERS_SECONDS = 15


class Moment(NamedTuple):
    """A fight, or the publication of its results."""

    due: float
    late: float


async def play(server: servers.Server, rounds: int) -> list[Moment]:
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
    print(f"{'round':>6}{'saves':>7}{'median ms':>11}{'p99':>6}{'slowest':>9}{'refused':>9}{'MB':>6}")
    due, memory = {}, []
    for number in range(1, rounds + 1):
        fight_at = start + number * ROUND_SECONDS
        due |= {("reporting", number): fight_at, ("planning", number + 1): fight_at + REPORT_SECONDS}
        await bystander.keep_saving(server.port, number, until=fight_at - 1)
        await asyncio.sleep(fight_at + REPORT_SECONDS + 5 - time.time())
        memory.append(server.megabytes())
        if number % ROUNDS_A_LINE == 0 or number == rounds:
            saves = [each * 1000 for each in bystander.saves]
            saved = f"{len(saves):7}{median(saves):11.0f}{quantiles(saves, n=100)[-1]:6.0f}{max(saves):9.0f}"
            print(f"{number:6}{saved}{bystander.refused:9}{max(memory):6.0f}", flush=True)
            memory, bystander.saves, bystander.refused = [], [], 0
    await asyncio.sleep(STRAGGLERS_SECONDS)
    return [Moment(at, bystander.last_saw(*shown) - at) for shown, at in due.items()]


def print_lateness(moments: list[Moment], crowded: list[tuple[float, float]]) -> None:
    """The crowd's screens have the same claim as the game's own, so moments that it shares stand apart."""
    shared = [each for each in moments if any(began <= each.due + 1 and each.due <= end for began, end in crowded)]
    print("Fights and results reached the last of the game's 37 screens this late:")
    for title, group in {QUARTER_HOUR: shared, "other times": [each for each in moments if each not in shared]}.items():
        if late := sorted(each.late for each in group):
            print(f"{len(late):6} in {title}: median {median(late):.2f} s, the worst", *map("{:.2f}".format, late[-5:]))


async def soak(minutes: int) -> None:
    with servers.product() as server, Abuser() as abuser:
        for title in ABUSES:
            await abuser.prepare(server, title)
        abusing = abuser.repeat(list(ABUSES), minutes * ROUND_SECONDS + 20, with_pauses=True)
        bouts, moments = await asyncio.gather(abusing, play(server, minutes))
        print_lateness(moments, bouts[QUARTER_HOUR])
        print(f"The server logged {len(server.log.read_text().splitlines())} lines.\n{server.log.read_text()[:3000]}")
    for title in ABUSES:
        print(f"{len(bouts[title]):6} bouts: {title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, choices=range(1, 99), metavar="N")
    run(soak(parser.parse_args().minutes))


if __name__ == "__main__":
    main()
