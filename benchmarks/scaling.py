"""A larger town with more players, a late round, and a database full of old games, each beside the usual."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from app.maps.board_file import parse_board
from app.models.access import SYSTEM
from app.rules.house_rules import Rules
from app.services.core.backend import Backend
from app.services.core.games import Call, change_game
from app.services.desk.publishing import publish
from app.services.desk.timetable import fight_now
from app.services.practice.bot_teams import move_bots
from app.services.practice.demo import start_demo
from app.store import backup_queue
from app.store.database import Database
from app.store.migrations import migrate
from benchmarks.rig import servers
from benchmarks.rig.clients import Client, run
from benchmarks.rig.matches import Match, bot_rounds

GAMES = 21
OLD_GAMES = 1000
# Teams, players in each, and streets. Eight teams of twenty are the most that a game may have.
SMALL, LARGE = (2, 8, 40), (8, 20, 400)

Times = dict[tuple[str, int], list[float]]


def ring_town(streets: int) -> dict[str, Any]:
    """Rings of eight streets round the hub, each meeting its neighbours and the next ring."""
    ids = [f"s{number}" for number in range(streets)]
    junctions = [ids[each : each + 1] + ids[each + 8 : each + 10] for each in range(streets - 8)]
    return {
        "name": "Rings",
        "hub": {"name": "Hub", "streets": ids[:8]},
        "streets": [
            {"id": each, "name": each, "teleport": number % (streets // 4) == 9} for number, each in enumerate(ids)
        ],
        "junctions": [{"streets": each} for each in junctions],
    }


async def play(client: Client, times: Times, teams: int, players: int, streets: int) -> None:
    town = ring_town(streets)
    rounds = bot_rounds(Rules(), teams, players, parse_board(town))
    match = await Match.create(client, teams, players, map=town)

    async def timed(work: str, number: int, request: bytes) -> None:
        began = time.perf_counter()
        await client.succeed(request)
        times[work, number].append(time.perf_counter() - began)

    for state, plans in rounds:
        for team, plan in plans.items():
            await timed("save", state.round, match.save(state.round, team, plan, 0))
        await timed("publish", state.round, await match.fight(client, state.round, {}))


def fill_with_old_games(folder: Path) -> None:
    """One game is played by bots, and its rows are copied under other ids."""
    backend = Backend(Database.in_folder(folder))
    migrate(backend.database)
    call = Call(backend, start_demo(backend, "Old", ["A", "B", "C", "D"], "UTC").id, SYSTEM, backend.now())
    for number in range(1, 11):
        change_game(call, move_bots)
        fight_now(call, number)
        publish(call, number)
    with backend.database.writing() as connection:
        # Or the server would spend the measurement backing all the copies up.
        backup_queue.mark_done(connection, backup_queue.Place.FIRST, call.game_id, revision=1000)
        for table in ("game", "game_board", "access", "sheet", "publication", "log"):
            rows = [dict(row) for row in connection.exec_driver_sql(f"SELECT * FROM {table}").mappings()]
            unique = {"game_id", "subject", "token_digest", "code_digest"} | ({"id"} if table == "game" else set())
            columns = [column for column in rows[0] if (table, column) != ("log", "id")]
            copies = [
                tuple(f"{row[column]}-{copy}" if column in unique else row[column] for column in columns)
                for copy in range(1, OLD_GAMES)
                for row in rows
            ]
            connection.exec_driver_sql(
                f"INSERT INTO {table} ({','.join(columns)}) VALUES ({','.join('?' * len(columns))})", copies
            )
    backend.database.close()


def typical(times: Times, work: str) -> float:
    return median(seconds for number in range(1, 11) for seconds in times[work, number])


async def compare() -> None:
    small, large, crowded = (defaultdict(list) for _ in range(3))
    with servers.scratch() as folder:
        fill_with_old_games(folder)
        with servers.product() as empty, servers.product(folder) as full:
            fresh, old = await Client.to(empty.port), await Client.to(full.port)
            for _ in range(GAMES):
                await play(fresh, small, *SMALL)
                await play(old, crowded, *SMALL)
                await play(fresh, large, *LARGE)
    print(f"Medians over {GAMES} games. The usual: 2 teams of 8 on 40 streets, in an empty database.")
    for work in ("save", "publish"):
        usual, first, last = typical(small, work), median(small[work, 1]), median(small[work, 10])
        print(f"  a {work}: {usual * 1000:.1f} ms")
        print(f"    ten times the streets and players  {typical(large, work) / usual:5.2f} times")
        print(f"    round 10 against round 1           {last / first:5.2f} times")
        print(f"    with {OLD_GAMES:,} finished games          {typical(crowded, work) / usual:5.2f} times")


def main() -> None:
    run(compare())


if __name__ == "__main__":
    main()
