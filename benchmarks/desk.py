"""The desk's page after a fight of 8 teams of 20, beside that of the usual 4 teams of 8."""

import time
from statistics import median

from app.rules.house_rules import Rules
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, run
from benchmarks.rig.matches import Match, as_json, bot_rounds

LOADS = 21


async def busy_desk(client: Client, teams: int, players: int) -> float:
    """In round 6, with a withdrawal and a request from every team, and half the teams unconfirmed."""
    match = await Match.create(client, teams, players)
    *earlier, (state, plans) = bot_rounds(Rules(), teams, players)[:6]
    for before, played in earlier:
        await client.succeed(await match.fight(client, before.round, played))
    await match.fight(client, state.round, plans)
    path = f"/api/v1/games/{match.id}/rounds/{state.round}"
    for index, (team, plan) in enumerate(plans.items()):
        report = {"absent": [plan[0].player], "street": plan[0].street if index % 2 else None}
        await client.api("POST", f"{path}/reports/{team}", match.team_tokens[team], report)
        await client.api("POST", f"{path}/requests/{team}", match.team_tokens[team], {"placements": as_json(plan[2:])})
    times = []
    for _ in range(LOADS):
        began = time.perf_counter()
        await client.succeed(match.desk_page())
        times.append(time.perf_counter() - began)
    return median(times)


async def compare() -> None:
    with servers.product() as server:
        client = await Client.to(server.port)
        usual, largest = await busy_desk(client, 4, 8), await busy_desk(client, 8, 20)
    print(f"From the request to the last byte, median of {LOADS}")
    print(f"  4 teams of 8   {usual * 1000:5.1f} ms")
    print(f"  8 teams of 20  {largest * 1000:5.1f} ms, {largest / usual:.1f} times that")


def main() -> None:
    run(compare())


if __name__ == "__main__":
    main()
