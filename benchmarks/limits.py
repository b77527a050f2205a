"""Sends real-size input past each limit of size, to a real server: how long the refusal takes, and its memory.

Run as `python -m benchmarks.limits [WORD...]` for only the cases with such a word. Needs Linux.
"""

import gzip
import io
import json
import os
import re
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
from PIL import Image

from benchmarks.rig.servers import ORGANISER_KEY, Server, product
from tests.support.games import new_game
from tests.support.rosters import workbook_of
from tests.support.themes import theme

MILLION, MEGABYTE = 10**6, 2**20
FRESH_MEGABYTES = 30
JSON = {"Content-Type": "application/json"}
OWNER = {"Authorization": f"Bearer {ORGANISER_KEY}", "Cookie": f"organiser={ORGANISER_KEY}"}
GAMES, MAPS = "/api/v1/games", "/organiser/boards/import"
ROSTER, THEME = "/organiser/games/GAME/setup/players/preview", "/organiser/themes/import"


def undeclared(size: int) -> Iterator[bytes]:
    """With no Content-Length, so that the server has to count."""
    yield from [b" " * MEGABYTE] * (size // MEGABYTE)
    yield b" " * (size % MEGABYTE + 1)


def body(path: str, content: object, headers: dict[str, str] = OWNER) -> dict[str, Any]:
    is_document = isinstance(content, dict)
    content = json.dumps(content, separators=(",", ":")).encode() if is_document else content
    return {"url": path, "content": content, "headers": headers | (JSON if is_document else {})}


def upload(path: str, content: bytes | dict[str, Any], field: str = "file") -> dict[str, Any]:
    content = json.dumps(content).encode() if isinstance(content, dict) else content
    return {"url": path, "files": {field: ("file", content)}, "headers": OWNER}


def town(count: int = 2, **changes: object) -> dict[str, Any]:
    streets = [{"id": str(number), "name": f"Street {number}"} for number in range(count)]
    return {"name": "Town", "hub": {"name": "Hub", "streets": ["0"]}, "streets": streets} | changes


def with_points(lines: int, each: int) -> dict[str, Any]:
    return town(streets=[{"id": "0", "name": "Street", "lines": [[[1, 2]] * each] * lines}])


def blank_picture(width: int, height: int) -> bytes:
    written = io.BytesIO()
    Image.new("1", (width, height)).save(written, "PNG")
    return written.getvalue()


def with_pictures(*pictures: bytes) -> dict[str, Any]:
    texts = {str(number): b64encode(each).decode() for number, each in enumerate(pictures)}
    return theme(pictures=texts, picture="0")


def table(rows: int, columns: int) -> bytes:
    return ("Team;Name\n" + (";".join(["Eva"] * columns) + "\n") * rows).encode()


# A count that is far past its limit fills the room that the request's size leaves.
CASES: dict[str, Callable[[], dict[str, Any]]] = {
    "A stranger's body, undeclared": lambda: body(GAMES, undeclared(MEGABYTE), {}),
    "An organiser's body": lambda: body(GAMES, bytes(24 * MEGABYTE + 1)),
    "An organiser's body, undeclared": lambda: body(GAMES, undeclared(24 * MEGABYTE)),
    "Nesting, in 24 MB": lambda: body(GAMES, b"[" * 12 * MILLION + b"]" * 12 * MILLION, OWNER | JSON),
    "A stranger's nesting, after 1 MB of lists": lambda: body(
        GAMES, b"[" + b"[]," * 340_000 + b"[" * 33 + b"]" * 34, JSON
    ),
    "A name of 23 MB": lambda: body(GAMES, new_game(name="a" * 23 * MILLION)),
    "200,000 teams": lambda: body(GAMES, new_game(rosters=[{"id": "a", "name": "A", "players": ["E"]}] * 200_000)),
    "A million players": lambda: body(GAMES, new_game(rosters=[{"id": "a", "name": "A", "players": ["E"] * MILLION}])),
    "A board of 1,001 streets": lambda: body(GAMES, new_game(map=town(1001))),
    "A board of 490,000 streets": lambda: body(GAMES, new_game(map=town(490_000))),
    "A board of 10,001 junctions": lambda: body(
        GAMES, new_game(map=town(junctions=[{"streets": ["0", "1"]}] * 10_001))
    ),
    "A board of 200,002 points": lambda: body(GAMES, new_game(map=with_points(2, 100_001))),
    "A board of 490,000 points": lambda: body(GAMES, new_game(map=with_points(49, 10_000))),
    "A board's file of 3.2 million points": lambda: body(MAPS, with_points(32, 100_000)),
    "A board of 3.8 million points": lambda: body(GAMES, new_game(map=with_points(38, 100_000))),
    "A board's file of 20 MB": lambda: body(MAPS, json.dumps(town()).encode().ljust(20 * MILLION + 1)),
    "Map data of 200 MB": lambda: body(MAPS, bytes(200 * MILLION + 1)),
    "Map data of 200 MB, undeclared": lambda: body(MAPS, undeclared(200 * MILLION)),
    "Map data that unpacks to 2 GB": lambda: body(MAPS, gzip.compress(b"<osm>") + gzip.compress(b" " * MILLION) * 2000),
    "Map data of 60 MB of JSON": lambda: body(MAPS, b'{"elements":[' + b'{"id":1},' * 6_700_000 + b"{}]}"),
    "A map's picture of 111 million pixels": lambda: body(MAPS + "?step=trace&hub=Hub", blank_picture(11_100, 10_000)),
    "A theme of 20 MB": lambda: upload(THEME, json.dumps(theme()).encode().ljust(20 * MILLION + 1)),
    "A theme's picture of 53 million pixels": lambda: upload(THEME, with_pictures(blank_picture(5300, 10_000))),
    "A roster of 2 MB": lambda: upload(ROSTER, table(250_001, 2)),
    "A roster of 240,000 rows": lambda: upload(ROSTER, table(240_000, 2)),
    "A roster of 801 rows": lambda: upload(ROSTER, table(800, 2)),
    "A roster of 400,000 cells": lambda: upload(ROSTER, table(4000, 100)),
    "A roster of 101 columns": lambda: upload(ROSTER, workbook_of({"Troop": [["Eva"] * 101] * 400})),
    "A roster of 21 worksheets": lambda: upload(ROSTER, workbook_of({str(n): [["Eva"]] * 100 for n in range(21)})),
    "A game's file of 200 MB": lambda: body(GAMES + "/import", bytes(201 * MEGABYTE)),
    "A game's file of 200 MB, undeclared": lambda: body(GAMES + "/import", undeclared(201 * MEGABYTE)),
    "A duel's deck of 23 MB": lambda: upload("/organiser/duel/deck", b" " * 23 * MILLION, "deck"),
}


def family(pid: int) -> list[int]:
    children = []
    with suppress(OSError):
        children = [
            int(each) for file in Path(f"/proc/{pid}/task").glob("*/children") for each in file.read_text().split()
        ]
    return [pid, *children]


def note_use(pid: int, use: dict[int, tuple[float, float]]) -> None:
    """The processor's seconds and the peak megabytes of the server, and of each process that it has started."""
    for each in family(pid):
        with suppress(OSError, IndexError):
            ticks = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:13]
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{each}/status").read_text())[0]
            use[each] = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def refuse(server: Server, title: str, request: dict[str, Any]) -> float:
    """Prints what it cost, and returns the megabytes."""
    with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=300) as http:
        if "GAME" in request["url"]:
            game = http.post(GAMES, json=new_game(), headers=OWNER).json()["id"]
            request["url"] = request["url"].replace("GAME", game)
        # Sets the peak back to the present.
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")
        before: dict[int, tuple[float, float]] = {}
        note_use(server.pid, before)
        after, is_over = dict(before), threading.Event()

        def watch() -> None:
            while not is_over.wait(0.05):
                note_use(server.pid, after)

        threading.Thread(target=watch, daemon=True).start()
        began = time.perf_counter()
        answer = http.post(**request)
        seconds = time.perf_counter() - began
        is_over.set()
        note_use(server.pid, after)
    processor, memory = (sum(use[n] for use in after.values()) - sum(use[n] for use in before.values()) for n in (0, 1))
    said = answer.json()["code"] if answer.is_client_error else f"NOT REFUSED ({answer.status_code})"
    print(f"{title}: {seconds:.1f} s ({processor:.1f} s of processor), {memory:.0f} MB more. {said}", flush=True)
    return memory


def main(words: list[str]) -> None:
    waiting = [title for title in CASES if not words or any(word in title for word in words)]
    while waiting:
        with product() as server:
            grown = 0.0
            # A server that has grown could hide the next case in the memory that it has kept.
            while waiting and grown < FRESH_MEGABYTES:
                title = waiting.pop(0)
                grown += refuse(server, title, CASES[title]())


if __name__ == "__main__":
    main(sys.argv[1:])
