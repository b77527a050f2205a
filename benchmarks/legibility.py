"""How well real towns read on the projector's page at 1920×1080, measured in Chromium, and how long drawing takes.

Run as `python -m benchmarks.legibility [--spread] [FOLDER]`, where FOLDER holds the four real extracts. With
`--spread`, each is also imported at other radii and round other squares. Fails if a town misses the goal.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.maps.board_file import BoardFile, demo_board
from app.maps.drawing import draw_anew
from app.maps.importing import Options, import_board
from app.maps.importing.overview import overview_of
from tests.runner.programs import find_browser
from tests.support.devices import Devices
from tests.support.games import Match
from tests.support.legibility import PROJECTOR, Legibility, legibility_of
from tests.support.servers import FakeClock, Server
from tests.support.surveys import REAL_HUBS

OTHER_RADII = (250, 320, 500)
OTHER_SQUARES = 4
# The goal is for towns of up to 60 streets; those a little larger are held to it too.
MOST_STREETS = 66


def boards(folder: Path, is_spread: bool) -> Iterator[tuple[str, BoardFile]]:
    yield "the demo town", demo_board()
    for file, hub in REAL_HUBS.items():
        if not (folder / file).exists():
            print(f"{folder / file} is not there")
            continue
        raw, choices = (folder / file).read_bytes(), [Options(hub)]
        if is_spread:
            squares = [square for square in overview_of(raw).squares if square.name != hub][:OTHER_SQUARES]
            choices += [Options(hub, radius=radius) for radius in OTHER_RADII]
            choices += [Options(square.name, (square.lat, square.lon)) for square in squares]
        for options in choices:
            town = import_board(raw, options).town
            if len(town.streets) <= MOST_STREETS:
                yield f"{file.partition('.')[0]}, {options.hub}, {options.radius:.0f} m", town


def measure(server: Server, devices: Devices, title: str, town: BoardFile) -> Legibility:
    started = time.thread_time()
    draw_anew(town)
    seconds = time.thread_time() - started
    match = Match(server, teams=("red", "blue", "green", "yellow"), map=town.model_dump(mode="json"))
    page = devices.open(f"{server.url}/games/{match.id}/map", PROJECTOR)
    page.wait_for_selector(".theatre[data-scene]")
    found = legibility_of(page)
    page.context.close()
    print(
        f"{title:44}{found.streets:8}{found.named:7.0%}{found.median:8.1f}{found.smallest:10.1f}"
        f"{len(found.overlapping):10}{len(found.doubtful):10}{seconds:11.2f}{'' if found.reaches_goal else '  MISSED'}",
        flush=True,
    )
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[2] / "shared" / "osm")
    parser.add_argument("--spread", action="store_true")
    arguments = parser.parse_args()
    print(f"{'sizes are in pixels':44} streets  named  median  smallest  overlaps  doubtful  drawn in s")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), FakeClock(running=True)).start()
        devices = Devices(playwright.chromium.launch(executable_path=find_browser(playwright)))
        try:
            towns = [measure(server, devices, *board) for board in boards(arguments.folder, arguments.spread)]
        finally:
            server.stop()
    reached = sum(town.reaches_goal for town in towns)
    print(f"{reached} of {len(towns)} reach the goal: 95% named, a median of 22 px, none under 16 px, none in doubt")
    return int(reached < len(towns))


if __name__ == "__main__":
    sys.exit(main())
