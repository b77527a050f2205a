"""Durable saves from 200 captains at once, beside a bare FastAPI route that commits one row."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median, quantiles

from app.rules.house_rules import Rules
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, request_bytes, run
from benchmarks.rig.matches import USUAL_TEAMS, Match, as_json, bot_rounds

CAPTAINS = 200
SAVES_EACH = 10
TURNS = 5


async def burst(port: int, scripts: Sequence[Sequence[bytes]]) -> tuple[float, list[float]]:
    """Every captain sends its next save as soon as the last is answered. Gives the rate, and each save's time."""
    clients, waits = [await Client.to(port) for _ in scripts], []

    async def captain(client: Client, script: Sequence[bytes]) -> None:
        for request in script:
            sent = time.perf_counter()
            await client.succeed(request)
            waits.append(time.perf_counter() - sent)
        client.close()

    began = time.perf_counter()
    await asyncio.gather(*map(captain, clients, scripts))
    return len(waits) / (time.perf_counter() - began), waits


async def compare(product: Callable[[Path], AbstractContextManager[servers.Server]], turns: int = TURNS) -> None:
    plans = [bot_rounds(Rules(rounds=1), seed=seed)[0][1] for seed in range(SAVES_EACH)]
    rates: dict[str, list[float]] = {"bare": [], "ours": []}
    waits: dict[str, list[float]] = {"bare": [], "ours": []}
    with servers.scratch() as folder:
        with product(folder) as ours, servers.bare() as bare:
            client = await Client.to(ours.port)
            matches = [await Match.create(client) for _ in range(CAPTAINS // USUAL_TEAMS)]
            captains = [(match, team) for match in matches for team in match.team_tokens]
            for turn in range(turns):
                scripts = [
                    [match.save(1, team, plan[team], turn * SAVES_EACH + number) for number, plan in enumerate(plans)]
                    for match, team in captains
                ]
                body = scripts[0][0].partition(b"\r\n\r\n")[2]
                plain = [[request_bytes("PUT", "/save", {"Content-Type": "application/json"}, body)] * SAVES_EACH]
                for name, port, work in (("bare", bare.port, plain * CAPTAINS), ("ours", ours.port, scripts)):
                    rate, times = await burst(port, work)
                    rates[name].append(rate)
                    waits[name] += times
        # The server above was killed, not stopped, so this one knows only what reached the database.
        with product(folder) as restarted:
            client, lost = await Client.to(restarted.port), 0
            for match, team in captains:
                stored = await client.api("GET", f"/api/v1/games/{match.id}", match.team_tokens[team])
                lost += turns * SAVES_EACH - stored["version"] or stored["placements"] != as_json(plans[-1][team])
    print(f"{CAPTAINS} captains, {SAVES_EACH} saves each, median of {turns} bursts")
    for name, title in (("bare", "bare FastAPI, one row"), ("ours", "a captain's save")):
        rate, slowest = median(rates[name]), quantiles(waits[name], n=100)[-1]
        ratio = rate / median(rates["bare"])
        print(f"  {title:24}{rate:6.0f} a second {ratio:6.2f} times bare, p99 {slowest * 1000:.0f} ms")
    print(f"  lost after killing the server: {lost} of {len(waits['ours']):,}")


def main() -> None:
    run(compare(servers.product))


if __name__ == "__main__":
    main()
