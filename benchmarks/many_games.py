"""Many games with one fight time, all saving in the last seconds and then all published, beside one game alone."""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from statistics import median, quantiles

from app.rules.house_rules import Rules
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, in_batches, last_shown, run
from benchmarks.rig.crowd import FOUGHT, RUSH_SECONDS, Crowd
from benchmarks.rig.matches import Match, Plans, bot_rounds

# The last save is sent this long before the fight.
MARGIN_SECONDS = 0.1
# From the last change of an outcome to its publication. A real round's reports take five minutes.
REFEREES_SECONDS = 10


@dataclass(frozen=True)
class Outcome:
    saves: list[float]
    refused: int
    shown_after: float
    published_after: float
    hurried_after: float
    megabytes: float


async def rush(port: int, crowd: Crowd, plans: Plans, fight_at: float) -> list[tuple[int, float]]:
    """Each save's status and time."""
    captains, random = [(match, team) for match in crowd.matches for team in match.team_tokens], Random(1)
    phones = await in_batches(lambda: Client.to(port) for _ in captains)
    if time.time() > fight_at - RUSH_SECONDS:
        raise SystemExit("This machine could not set the games up before their fight.")

    async def save(phone: Client, match: Match, team: str) -> tuple[int, float]:
        await asyncio.sleep(fight_at - random.uniform(MARGIN_SECONDS, RUSH_SECONDS) - time.time())
        sent = time.perf_counter()
        status, _ = await phone.send(match.save(1, team, plans[team], 0))
        return status, time.perf_counter() - sent

    return await asyncio.gather(*(save(phone, *each) for phone, each in zip(phones, captains, strict=True)))


async def play(server: servers.Server, games: int, round_seconds: int, *, with_players: bool = False) -> Outcome:
    """`round_seconds` must not divide an hour, so that the first fight is that long after the start."""
    (_, first), (_, second) = bot_rounds(Rules())[:2]
    start = datetime.now(UTC).replace(microsecond=0)
    fight_at = start.timestamp() + round_seconds
    # With a break, the next fight is as far away as in a real game.
    clock = {
        "starts_at": start.isoformat(),
        "round_seconds": round_seconds,
        "report_seconds": round_seconds,
        "breaks": {1: 8},
    }
    crowd = await Crowd.gather(server.port, games, with_players=with_players, **clock)
    answers = await rush(server.port, crowd, first, fight_at)
    await asyncio.sleep(fight_at + 2 - time.time())
    shown_at = await last_shown(crowd.screens, FOUGHT) + time.time() - time.perf_counter()
    previews = [await match.referee(desk, "GET") for match, desk in zip(crowd.matches, crowd.desks, strict=True)]
    presses = [match.publish(1, each["preview_version"]) for match, each in zip(crowd.matches, previews, strict=True)]
    await asyncio.sleep(REFEREES_SECONDS)
    published_after = await crowd.publish(1, presses)
    hurried_after = await crowd.publish(2, await crowd.fight(2, second))
    crowd.leave()
    return Outcome(
        saves=[seconds for _, seconds in answers],
        refused=sum(status != 200 for status, _ in answers),
        shown_after=shown_at - fight_at,
        published_after=published_after,
        hurried_after=hurried_after,
        megabytes=server.peak_megabytes(),
    )


def report(outcomes: dict[str, Outcome]) -> None:
    """With each figure's ratio to the first column's."""
    rows = {
        "a save, median (ms)": lambda each: median(each.saves) * 1000,
        "a save, p99 (ms)": lambda each: quantiles(each.saves, n=100, method="inclusive")[-1] * 1000,
        "the fight, to the last screen (ms)": lambda each: each.shown_after * 1000,
        "publication, to the last screen (ms)": lambda each: each.published_after * 1000,
        "the same, straight after the fight (ms)": lambda each: each.hurried_after * 1000,
        "peak memory (MB)": lambda each: each.megabytes,
    }
    print(" " * 42 + "".join(f"{title:>24}" for title in outcomes))
    for title, figure in rows.items():
        figures = [figure(each) for each in outcomes.values()]
        print(f"  {title:40}" + "".join(f"{each:15.0f} ({each / figures[0]:5.1f}x)" for each in figures))
    print(
        f"  {'saves refused':40}"
        + "".join(f"{f'{each.refused} of {len(each.saves)}':>24}" for each in outcomes.values())
    )


def main() -> None:
    outcomes = {}
    for title, games, round_seconds, with_players in (
        ("1 game", 1, 13, False),
        ("200 games", 200, 31, False),
        ("50 games with players", 50, 29, True),
    ):
        with servers.product() as server:
            outcomes[title] = run(play(server, games, round_seconds, with_players=with_players))
    report(outcomes)
    print("  The goal is 1,000 ms for a publication.")


if __name__ == "__main__":
    main()
