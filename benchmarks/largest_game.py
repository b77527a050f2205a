"""Whether the largest game that the limits allow can be restored, and whether a phone's loop of saves leaves a mark.

Run as `python -m benchmarks.largest_game [loop|largest]` for one of the two.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from typing import Any

import httpx

from app.maps.board_file import MAX_POINTS, MAX_STREETS, parse_board
from app.models.access import Role
from app.rules.house_rules import Rules
from app.services.access.links import MAX_ADULTS
from app.services.core.allowances import MAX_OTHER_KILOBYTES, MAX_REPORTS_KILOBYTES
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.teams.assembling import MAX_PLAYERS
from app.store.saves_in_log import MAX_SAVES
from benchmarks.rig.clients import Client, run
from benchmarks.rig.matches import TEAMS, Match, bot_rounds
from benchmarks.rig.servers import ORGANISER_KEY, Server, product

OWNER = {"Authorization": f"Bearer {ORGANISER_KEY}"}
LOOPS, SAVES_A_LOOP = 3, 6000
# Ticks both ways, links shown, links reissued, and joining by them.
OTHER_KINDS = 5


def size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def largest_board() -> dict[str, Any]:
    """Ids are as long as those that an import makes of long names."""
    random, ids = Random(1), [f"namesti-jiriho-z-podebrad-{number:04}" for number in range(MAX_STREETS)]

    def line(number: int) -> list[list[float]]:
        east, south = number % 32 * 120, number // 32 * 120
        return [[east + step / 2, south + random.random()] for step in range(MAX_POINTS // MAX_STREETS)]

    streets = [{"id": id, "name": id.title(), "lines": [line(number)]} for number, id in enumerate(ids)]
    junctions = [{"streets": [id, ids[number - step]]} for number, id in enumerate(ids) for step in range(1, 11)]
    return {"name": "Město", "hub": {"name": "Rynek", "streets": ids[::10]}, "streets": streets, "junctions": junctions}


async def played(server: Server) -> dict[str, Any]:
    board = largest_board()
    rounds = bot_rounds(Rules(rounds=MAX_ROUNDS), len(TEAMS), MAX_PLAYERS, parse_board(board))
    client = await Client.to(server.port)
    match = await Match.create(client, len(TEAMS), MAX_PLAYERS, map=board, rules={"rounds": MAX_ROUNDS})
    for number, (_, plans) in enumerate(rounds, 1):
        for team, plan in plans.items():
            await client.succeed(match.save(number, team, plan, 0))
        for step in ("fight", "publish"):
            await match.referee(client, "POST", f"/rounds/{number}/{step}")
    file: dict[str, Any] = await client.api("GET", f"/api/v1/games/{match.id}/export", ORGANISER_KEY)
    return file


def fill(file: dict[str, Any]) -> None:
    """With every save that the log would keep, and every allowance spent. A report is in the log and on a sheet."""
    saves = [line for line in file["log"] if line["action"] == "placed"]
    file["log"] += (line | {"request_key": f"{line['request_key']}{n}"} for line in saves for n in range(MAX_SAVES - 1))
    a_team = MAX_REPORTS_KILOBYTES[Role.CAPTAIN] + MAX_REPORTS_KILOBYTES[Role.PLAYER]
    reports = 1000 * (len(TEAMS) * a_team + MAX_ADULTS * MAX_REPORTS_KILOBYTES[Role.MARSHAL])
    others = 1000 * len(TEAMS) * OTHER_KINDS * MAX_OTHER_KILOBYTES
    line = saves[0] | {"action": "confirmation", "details": {"round": 1, "players": ["red/1"]}, "request_key": None}
    file["log"] += [line] * ((reports + others) // size(line))
    for each in file["sheets"]:
        report = {"kind": "confirmation", "by": {"role": "captain", "seat": each["team"]}, "at": line["at"]}
        report |= {"note": "x" * 250}
        each["sheet"]["amendments"] = [report] * (2 * reports // len(file["sheets"]) // size(report))


def restore(title: str, file: dict[str, Any]) -> None:
    body = json.dumps(file, ensure_ascii=False, separators=(",", ":")).encode()
    with product() as server:
        idle, began = server.peak_megabytes(), time.perf_counter()
        address = f"http://127.0.0.1:{server.port}/api/v1/games/import"
        httpx.post(address, content=body, headers=OWNER, timeout=900, trust_env=False).raise_for_status()
        seconds, more = time.perf_counter() - began, server.peak_megabytes() - idle
    megabytes = len(body) / 2**20
    print(f"{title}: {megabytes:.0f} MB, restored in {seconds:.0f} s. The server itself grew by {more:.0f} MB")


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.sqlite3*"))


async def loop(server: Server) -> None:
    client = await Client.to(server.port)
    match, plans = await Match.create(client), [bot_rounds(Rules(rounds=1), seed=seed)[0][1] for seed in (1, 2)]
    for version in range(LOOPS * SAVES_A_LOOP):
        await client.succeed(match.save(1, "red", plans[version % 2]["red"], version))
        if (version + 1) % SAVES_A_LOOP == 0:
            file = await client.api("GET", f"/api/v1/games/{match.id}/export", ORGANISER_KEY)
            print(
                f"After {version + 1:,} saves in a loop: the game's file {size(file) / 1000:.0f} kB, "
                f"the database {bytes_in(server.folder) / 1e6:.1f} MB, peak memory {server.peak_megabytes():.0f} MB"
            )


async def main(parts: list[str]) -> None:
    if "loop" in parts:
        with product() as server:
            await loop(server)
    if "largest" in parts:
        with product() as server:
            file = await played(server)
        save = next(line for line in file["log"] if line["action"] == "placed")
        flood = (save | {"request_key": f"captain/red:{number}"} for number in range(30_000))
        restore("With an older release's 30,000 saves of one round", file | {"log": [*flood, *file["log"]]})
        fill(file)
        parts = ["board", "publications", "sheets", "log"]
        print(", ".join(f"{part} {size(file[part]) / 2**20:.1f} MB" for part in parts))
        restore("The largest game", file)


if __name__ == "__main__":
    run(main(sys.argv[1:] or ["loop", "largest"]))
