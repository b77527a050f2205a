"""200 games with one fight time, all saving in the last seconds and then all published, beside one game alone."""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from statistics import median, quantiles

from app.rules.house_rules import Rules
from app.store import log
from app.store.database import Database
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, Screen, in_batches, last_shown, open_screens, run, settle
from benchmarks.rig.matches import Match, bot_rounds

RUSH_SECONDS = 5
# The last save is sent this long before the fight.
MARGIN_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    saves: list[float]
    refused: int
    sealed_after: float
    shown_after: float
    published_after: float
    megabytes: float


async def play(games: int, round_seconds: int) -> Outcome:
    """`round_seconds` must not divide an hour, so that the first fight is that long after the start."""
    plans, random = bot_rounds(Rules(rounds=1))[0][1], Random(1)
    with servers.scratch() as folder, servers.product(folder) as server:
        client, start = await Client.to(server.port), datetime.now(UTC).replace(microsecond=0)
        fight_at = start.timestamp() + round_seconds
        settings = {"starts_at": start.isoformat(), "round_seconds": round_seconds}
        matches = [await Match.create(client, **settings) for _ in range(games)]
        captains = [(match, team) for match in matches for team in match.team_tokens]
        streams = [match.projector_stream() for match in matches] + [
            match.captain_stream(team) for match, team in captains
        ]
        screens: list[Screen] = await open_screens(server.port, streams)
        phones = await in_batches(lambda: Client.to(server.port) for _ in captains)
        if time.time() > fight_at - RUSH_SECONDS:
            raise SystemExit("This machine could not set the games up before their fight.")

        async def save(phone: Client, match: Match, team: str) -> tuple[int, float]:
            await asyncio.sleep(fight_at - random.uniform(MARGIN_SECONDS, RUSH_SECONDS) - time.time())
            sent = time.perf_counter()
            status, _ = await phone.send(match.save(1, team, plans[team], 0))
            return status, time.perf_counter() - sent

        answers = await asyncio.gather(*(save(phone, *each) for phone, each in zip(phones, captains, strict=True)))
        await asyncio.sleep(fight_at + 2 - time.time())
        shown_at = await last_shown(screens, b'data-phase="reporting"') + time.time() - time.perf_counter()
        presses = [match.publish(1, (await match.referee(client, "GET"))["preview_version"]) for match in matches]
        await settle(screens)
        began = time.perf_counter()
        await asyncio.gather(*map(Client.succeed, phones, presses))
        published_after = await last_shown(screens, b'data-round="2"') - began
        with Database.in_folder(folder).reading() as connection:
            seals = [
                each.at for match in matches for each in log.entries(connection, match.id) if each.action == "sealed"
            ]
        return Outcome(
            saves=[seconds for _, seconds in answers],
            refused=sum(status != 200 for status, _ in answers),
            sealed_after=max(seals) - fight_at if len(seals) == games else float("inf"),
            shown_after=shown_at - fight_at,
            published_after=published_after,
            megabytes=server.peak_megabytes(),
        )


def main() -> None:
    alone, crowd = run(play(1, 13)), run(play(200, 59))
    print(f"{'':44}{'1 game':>10}{'200 games':>11}{'ratio':>8}")
    rows = {
        "a save, median (ms)": lambda each: median(each.saves) * 1000,
        "a save, p99 (ms)": lambda each: quantiles(each.saves, n=100, method="inclusive")[-1] * 1000,
        "the last game sealed, after the fight (ms)": lambda each: each.sealed_after * 1000,
        "the last screen shows the fight (ms)": lambda each: each.shown_after * 1000,
        "all published, to the last screen (ms)": lambda each: each.published_after * 1000,
        "peak memory (MB)": lambda each: each.megabytes,
    }
    for title, figure in rows.items():
        print(f"  {title:42}{figure(alone):10.0f}{figure(crowd):11.0f}{figure(crowd) / figure(alone):8.1f}")
    print(f"  saves refused: {crowd.refused} of {len(crowd.saves)}, with a projector and four phones open in each game")


if __name__ == "__main__":
    main()
