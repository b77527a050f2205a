"""How long imports take, how that grows with the data, and what a running game feels of it.

Run as `python -m benchmarks.importing [FOLDER]`, where FOLDER holds the four real extracts. Needs a Unix.
Times are of the whole command and count the processor's seconds, which other programs disturb least.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import osmium

from tests.support.commands import COMMAND, serving
from tests.support.games import CASE_TOWN, Match
from tests.support.surveys import REAL_HUBS, degrees

# A child's peak memory starts at its parent's, so a small process stands in between.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:])
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""
BLOCK = 100  # metres
HOUSES = [(east, north) for east in (12, 38, 64) for north in (12, 38, 64) if (east, north) != (38, 38)]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    said: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def import_map(file: Path, hub: str, radius: int = 400) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["import-map", str(file), "--hub", hub, "--radius", str(radius), "-o", f"{folder}/board.json"]
        done = subprocess.run([sys.executable, "-c", METER, *COMMAND, *arguments], capture_output=True, text=True)
    seconds, memory = map(float, done.stdout.split()[-2:])
    megabytes = memory / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(seconds, megabytes, (done.stderr or done.stdout).splitlines()[0])


def write_city(file: Path, side: int) -> Path:
    """A grid of `side` by `side` blocks of eight houses, with a new name every three blocks, round one square."""
    span = range(-side // 2, side // 2 + 1)
    crossings = {(x, y): number for number, (x, y) in enumerate(((x, y) for x in span for y in span), 1)}
    blocks = [(x, y) for x in span[:-1] for y in span[:-1]]
    with osmium.SimpleWriter(file) as writer:
        for (x, y), number in crossings.items():
            writer.add_node(osmium.osm.mutable.Node(id=number, location=degrees((x * BLOCK, y * BLOCK))))
        corners = (
            (x * BLOCK + east + right, y * BLOCK + north + up)
            for x, y in blocks
            for east, north in HOUSES
            for right, up in ((0, 0), (22, 0), (22, 22), (0, 22))
        )
        for number, corner in enumerate(corners, len(crossings) + 1):
            writer.add_node(osmium.osm.mutable.Node(id=number, location=degrees(corner)))
        ways = iter(range(1, 10**9))
        for x, y in blocks:
            for end, name in (
                ((x + 1, y), f"Row {y + side} part {x // 3 + side}"),
                ((x, y + 1), f"Lane {x + side} no {y // 3 + side}a"),
            ):
                tags = {"highway": "residential", "name": name}
                writer.add_way(
                    osmium.osm.mutable.Way(id=next(ways), nodes=[crossings[x, y], crossings[end]], tags=tags)
                )
        ring = [crossings[corner] for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        writer.add_way(osmium.osm.mutable.Way(id=next(ways), nodes=ring, tags={"place": "square", "name": "Rynek"}))
        for first in range(len(crossings) + 1, len(crossings) + 1 + 4 * len(HOUSES) * len(blocks), 4):
            nodes = [*range(first, first + 4), first]
            writer.add_way(osmium.osm.mutable.Way(id=next(ways), nodes=nodes, tags={"building": "yes"}))
    return file


def compare(title: str, small: Cost, large: Cost) -> None:
    assert small.said.startswith("Wrote") and large.said.startswith("Wrote"), (small.said, large.said)
    print(f"{title}: {small}; then {large}. Time ×{large.seconds / small.seconds:.1f}")


def refusals(folder: Path, city: Path) -> None:
    (folder / "cut.pbf").write_bytes(city.read_bytes()[:-100])
    with (folder / "huge.osm").open("wb") as huge:
        huge.truncate(201_000_000)
    (folder / "bomb.osm.gz").write_bytes(gzip.compress(b"<osm>") + gzip.compress(b" " * 10**6) * 2000)
    for name in ("cut.pbf", "huge.osm", "bomb.osm.gz"):
        cost = import_map(folder / name, "Rynek")
        print(f"Refusing {name}: {cost}. {cost.said.rpartition(name + ': ')[2]}")


def saves_during_import(folder: Path, city: Path) -> None:
    with serving(folder / "data") as server, server.client(cookies={"organiser": server.key}) as organiser:
        match = Match(server)

        def saves(go_on: Callable[[int], bool]) -> list[float]:
            taken: list[float] = []
            while go_on(len(taken)):
                began = time.perf_counter()
                match.place("red", soldier=CASE_TOWN["hub"]["streets"][len(taken) % 2])
                taken.append(1000 * (time.perf_counter() - began))
                time.sleep(0.05)
            return taken

        def upload() -> None:
            address = "/organiser/boards/import?step=import&hub=Rynek"
            organiser.post(address, content=city.read_bytes(), timeout=600).raise_for_status()

        idle = saves(lambda count: count < 60)
        importing = threading.Thread(target=upload)
        importing.start()
        busy = saves(lambda count: not count or importing.is_alive())
    usual, during = statistics.median(idle), statistics.median(busy)
    print(
        f"A captain's save, by the clock: median {usual:.0f} ms, slowest {max(idle):.0f} ms; "
        f"during a city's import {during:.0f} ms, slowest {max(busy):.0f} ms. Median ×{during / usual:.1f}"
    )


def main() -> None:
    extracts = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "osm"
    for file, hub in REAL_HUBS.items():
        print(f"{file}: {import_map(extracts / file, hub) if (extracts / file).is_file() else 'not found'}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        town, city = write_city(folder / "town.osm.pbf", 50), write_city(folder / "city.osm.pbf", 158)
        usual = import_map(town, "Rynek")
        compare("PBF of 25,000 ways, and of ten times as many", usual, import_map(city, "Rynek"))
        compare("A board of radius 400 m, and of ten times the area", usual, import_map(town, "Rynek", 1265))
        small, large = write_city(folder / "small.osm", 16), write_city(folder / "large.osm", 50)
        compare("XML of 2,500 ways, and of ten times as many", import_map(small, "Rynek"), import_map(large, "Rynek"))
        refusals(folder, city)
        saves_during_import(folder, city)


if __name__ == "__main__":
    main()
