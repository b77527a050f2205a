"""A captain's phone on a bad network: from opening the join link to a working planner, a tap, and a whole game.

python -m benchmarks.first_load [BOARD_OR_EXTRACT] [--hub NAME] [--players N] [--runs N]

Chromium talks to the real server through a proxy of 400 kbit/s and 400 ms a round trip, which also charges a round
trip for each new connection and 40 bytes for each packet. Bytes are counted in both directions.
The planner works once it has been painted and takes taps. Its map is then a sketch, and htmx has yet to come.
It wants an idle machine.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from app.maps.importing import Options, import_board
from app.rules.bots import plan_round
from app.services.core.games import read_game
from app.web.live.streams import HEARTBEAT_SECONDS
from tests.runner.programs import find_browser
from tests.support.devices import PHONE, Devices
from tests.support.games import Match, ok
from tests.support.networks import Network
from tests.support.pages import Captain, wait_for
from tests.support.servers import FakeClock, Server, eventually

ROOT = Path(__file__).parents[1]
PISEK = ROOT.parent / "shared" / "osm" / "pisek.osm"
LATENCY, BYTES_A_SECOND = 0.4, 400_000 / 8
TEAMS = ("red", "blue", "green", "yellow")
WAKES_A_ROUND, SLEEP_SECONDS = 5, 60

# When the planner has been painted and answers to taps, on the clock that this process reads too.
WATCH = """window.usableAt = new Promise((resolve) => {
  const observer = new MutationObserver(() => resolve(Date.now()));
  observer.observe(document, { subtree: true, attributeFilter: ["data-usable"] });
});"""
# The phone's clock has gone on while its stopwatch stood still.
WAKE = """(slept) => {
  const before = Date.now;
  Date.now = () => before() + slept;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# From the finger's lifting to the frame that shows the answer.
TIME_TAPS = """() => {
  window.taps = [];
  addEventListener("pointerup", ({ timeStamp }) => { window.liftedAt = timeStamp; }, true);
  new MutationObserver(() => {
    const since = window.liftedAt;
    window.liftedAt = undefined;
    if (since) requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - since)));
  }).observe(document.getElementById("people"), { childList: true, subtree: true, attributes: true });
}"""


def load_board(file: Path | None, hub: str) -> tuple[str, dict[str, Any]]:
    file = file or (PISEK if PISEK.is_file() else ROOT / "data" / "city_map.json")
    raw = file.read_bytes()
    if file.suffix == ".json" and "hub" in (board := json.loads(raw)):
        return file.name, board
    return file.name, import_board(raw, Options(hub)).town.model_dump(mode="json", exclude_none=True)


def first_load(devices: Devices, match: Match) -> tuple[float, int, float]:
    """Seconds and bytes until the planner works, and the seconds that the smallest possible page takes."""
    network = Network(match.server, latency=LATENCY, rate=BYTES_A_SECOND)
    page = devices.open("about:blank", PHONE, locale="cs-CZ", script=WATCH)
    began = page.evaluate("Date.now()")
    page.goto(f"{network.url}/join#{match.tokens['red']}", wait_until="commit")
    page.wait_for_url("**/games/**", wait_until="commit")
    usable_at = page.evaluate("window.usableAt")
    size = network.bytes_until(usable_at / 1000)
    page.context.close()
    bare = devices.open(f"{network.url}/health", PHONE)
    least = bare.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
    bare.context.close()
    network.close()
    return (usable_at - began) / 1000, size, least / 1000


def until_complete(devices: Devices, match: Match) -> tuple[float, int]:
    """Seconds and bytes until the real map and htmx have come too, after which only ornaments are fetched."""
    network = Network(match.server, latency=LATENCY, rate=BYTES_A_SECOND)
    page = devices.open("about:blank", PHONE, locale="cs-CZ", script=WATCH.replace("data-usable", "data-complete"))
    began = page.evaluate("Date.now()")
    page.goto(f"{network.url}/join#{match.tokens['red']}", wait_until="commit")
    complete_at = page.evaluate("window.usableAt")
    size = network.bytes_until(complete_at / 1000)
    page.context.close()
    network.close()
    return (complete_at - began) / 1000, size


def tap_times(devices: Devices, match: Match, slowdown: int) -> list[float]:
    """Choosing a player, then a street on the map, with the network cut."""
    network = Network(match.server)
    page = devices.open(f"{network.url}/join#{match.tokens['red']}", PHONE)
    page.wait_for_selector("[data-complete]")
    page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready).then(() => null)")
    network.cut()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.evaluate(TIME_TAPS)
    captain, streets = Captain(page), read_game(match.server.backend, match.id).town.hub.streets
    for number in range(1, 9):
        page.keyboard.press("Escape")
        captain.tap(f'[data-holder="red/{number}"]')
        page.wait_for_timeout(300)
        captain.tap_on_map(streets[number % len(streets)])
        page.wait_for_timeout(300)
    times: list[float] = page.evaluate("taps")
    page.context.close()
    network.close()
    return times


def whole_game(devices: Devices, match: Match) -> tuple[int, int]:
    """Bytes for ten rounds, and for keeping in touch through the 150 minutes that they would really take."""
    network = Network(match.server)
    page = devices.open(f"{network.url}/join#{match.tokens['red']}", PHONE, locale="cs-CZ")
    for number in range(1, 11):
        wait_for(page, "planning", number)
        for team in TEAMS:
            ok(match.put(team, bot_placements(match, team)))
        page.wait_for_selector("[data-placed]")
        for _ in range(WAKES_A_ROUND):
            wake(page, network)
        for _ in range(2):
            page.keyboard.press("Escape")
            page.locator("[data-placed]").first.tap()
            page.locator("#recall").tap()
            Captain(page).send()
        match.reach_fight()
        wait_for(page, "reporting", number)
        match.publish()
    wait_for(page, "finished")
    played = network.bytes
    wake(page, network)
    settling = bytes_in(page, network, HEARTBEAT_SECONDS + 1) * WAKES_A_ROUND * 10
    idle = bytes_in(page, network, 2 * HEARTBEAT_SECONDS) * 150 * 60 // (2 * HEARTBEAT_SECONDS)
    network.close()
    return played, settling + idle


def bytes_in(page: Page, network: Network, seconds: int) -> int:
    before = network.bytes
    page.wait_for_timeout(seconds * 1000)
    return network.bytes - before


def wake(page: Page, network: Network) -> None:
    streams = network.count("live=stream")
    network.server.clock.advance(SLEEP_SECONDS)
    page.evaluate(WAKE, SLEEP_SECONDS * 1000)
    eventually(lambda: network.count("live=stream") > streams)
    page.wait_for_timeout(150)


def bot_placements(match: Match, team: str) -> list[dict[str, str]]:
    game = read_game(match.server.backend, match.id)
    players = [player.id for player in game.team(team).players_in(game.round)]
    lines = plan_round(
        game.reach(team), players, game.team(team).deck_in(game.round), random.Random(f"{team}{game.round}")
    )
    return [{"player": each.player, "card": each.card, "street": each.street} for each in lines]


@contextmanager
def phone_and_game(board: dict[str, Any], players: int) -> Iterator[tuple[Devices, Match]]:
    flags = ["--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server"]
    names = [f"Hráč {number}" for number in range(1, players + 1)]
    rosters = [{"id": team, "name": team.title(), "players": names} for team in TEAMS]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), FakeClock(running=True)).start()
        devices = Devices(playwright.chromium.launch(executable_path=find_browser(playwright), args=flags))
        try:
            match = Match(server, rosters=rosters, map=board)
            # The organiser or the projector has had the map drawn before any captain joins.
            ok(server.http.get(f"/games/{match.id}/map"))
            yield devices, match
        finally:
            devices.close()
            server.stop()


def report(what: str, value: float, unit: str, limit: float) -> None:
    print(f"{what:<58}{value:8.{2 if unit == 's' else 0}f} {unit:<3} {value / limit:.2f} of the limit of {limit:g}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, help="a board or a map extract; by default Písek or the demo town"
    )
    parser.add_argument("--hub", default="Velké náměstí", help="the main square of an extract")
    parser.add_argument("--players", type=int, default=8, choices=range(8, 21), metavar="8..20")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args(arguments or [])
    name, board = load_board(options.file, options.hub)
    print(f"{name}: {board['name']}, {len(board['streets'])} streets; 4 teams of {options.players}")
    with phone_and_game(board, options.players) as (devices, match):
        seconds, sizes, least = zip(*(first_load(devices, match) for _ in range(options.runs)), strict=True)
        report(f"Usable, median of {options.runs} (slowest {max(seconds):.2f} s)", statistics.median(seconds), "s", 2)
        print(f"  {statistics.median(seconds) / statistics.median(least):.1f} times a page of one line")
        report("Carried before that, at most", max(sizes) / 1000, "KB", 80)
        complete_after, carried = until_complete(devices, match)
        print(f"  the real map and htmx are there after {complete_after:.2f} s and {carried / 1000:.0f} KB")
        for slowdown, phone in ((1, "A tap"), (4, "With a CPU 4 times slower")):
            taps = tap_times(devices, match, slowdown)
            report(f"{phone}, median of {len(taps)} (slowest {max(taps):.0f} ms)", statistics.median(taps), "ms", 100)
        played, idle = whole_game(devices, match)
        report(f"A whole game, waking {WAKES_A_ROUND} times a round", (played + idle) / 1000, "KB", 1000)
        print(f"  of which {idle / 1000:.0f} KB are heartbeats and polls, worked out from a sample of them")


if __name__ == "__main__":
    main(sys.argv[1:])
