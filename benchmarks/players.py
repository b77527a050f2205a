"""Players' phones: the first load on a bad network, and a publication to 160 of them beside a bare broadcast.

python -m benchmarks.players [BOARD_OR_EXTRACT] [--hub NAME] [--runs N]

The network is that of `first_load`. It wants an idle machine.
"""

import argparse
import statistics
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from app.maps.board_file import parse_board
from app.maps.walking import walks_from_hub
from app.rules.house_rules import Rules
from benchmarks import fan_out
from benchmarks.first_load import BYTES_A_SECOND, LATENCY, WATCH, load_board, phone_and_game, report
from benchmarks.rig import matches, servers
from benchmarks.rig.clients import Client, last_shown, open_screens, run, settle
from tests.support.devices import PHONE, Devices
from tests.support.games import Match, lines, ok
from tests.support.networks import Network

TEAMS, PLAYERS = 8, 20
ROUNDS = fan_out.ROUNDS + fan_out.WARM_UP


def first_load(devices: Devices, match: Match) -> tuple[float, int, float]:
    """Seconds and bytes from a number card's link to a working page with its map, and the least that a page takes."""
    network = Network(match.server, latency=LATENCY, rate=BYTES_A_SECOND)
    page = devices.open("about:blank", PHONE, locale="cs-CZ", script=WATCH)
    began = page.evaluate("Date.now()")
    page.goto(f"{network.url}/p#{match.tokens['red/1']}", wait_until="commit")
    usable_at = page.evaluate("window.usableAt")
    assert page.locator(".way-map text").count() >= 2
    # With whatever it fetches after that.
    page.wait_for_timeout(2000)
    size = network.bytes
    page.context.close()
    bare = devices.open(f"{network.url}/health", PHONE)
    least = bare.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
    bare.context.close()
    network.close()
    return (usable_at - began) / 1000, size, least / 1000


async def publications(port: int) -> AsyncIterator[float]:
    client, rules = await Client.to(port), Rules(rounds=ROUNDS + 1)
    match = await matches.Match.create(client, TEAMS, PLAYERS, rules={"rounds": rules.rounds})
    screens = await open_screens(port, [match.player_stream(player) for player in match.player_tokens])
    for state, plans in matches.bot_rounds(rules, TEAMS, PLAYERS):
        publish = await match.fight(client, state.round, plans)
        await last_shown(screens, b'data-state="fought"')
        await settle(screens)
        began = time.perf_counter()
        await client.succeed(publish)
        yield await last_shown(screens, b'data-round="%d"' % (state.round + 1)) - began


async def compare_publishing() -> None:
    with servers.bare() as bare, servers.product() as product:
        contenders = publications(product.port), fan_out.bare(bare.port, TEAMS * PLAYERS)
        turns = [[await anext(each) for each in contenders] for _ in range(ROUNDS)]
    own, least = zip(*turns[fan_out.WARM_UP :], strict=True)
    what = f"To the last of {TEAMS * PLAYERS} phones, median of {len(own)} (slowest {max(own):.2f} s)"
    report(what, statistics.median(own), "s", 0.3)
    print(f"  {statistics.median(own) / statistics.median(least):.1f} times a bare broadcast of 4 KB to as many")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a board or an extract; by default Písek or the demo town")
    parser.add_argument("--hub", default="Velké náměstí", help="the main square of an extract")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args(arguments)
    name, board = load_board(options.file, options.hub)
    walks = walks_from_hub(parse_board(board))
    farthest = max(walks, key=walks.__getitem__)
    print(f"{name}: {len(board['streets'])} streets; 4 teams of 8; a squad of three sent to the farthest")
    with phone_and_game(board, 8) as (devices, match):
        ok(match.put("red", lines("red", soldier=farthest, hypnotist=farthest, mole=farthest), by="referee"))
        seconds, sizes, least = zip(*(first_load(devices, match) for _ in range(options.runs)), strict=True)
    report(f"Usable, median of {options.runs} (slowest {max(seconds):.2f} s)", statistics.median(seconds), "s", 2)
    print(f"  {statistics.median(seconds) / statistics.median(least):.1f} times a page of one line")
    report("Carried until two seconds later, at most", max(sizes) / 1000, "KB", 40)
    run(compare_publishing())


if __name__ == "__main__":
    main(sys.argv[1:])
