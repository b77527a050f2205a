"""Ways in which one game or one client has held up all others. Each sets itself up, and gives one bout to repeat."""

import asyncio
import io
import itertools
import os
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from openpyxl import Workbook

from app.rules.house_rules import Rules
from benchmarks.first_load import load_board
from benchmarks.rig.clients import HOST, Client, Screen, in_batches, open_screens, request_bytes, until
from benchmarks.rig.crowd import Crowd
from benchmarks.rig.matches import Match, bot_rounds
from benchmarks.rig.servers import ORGANISER_KEY, Server
from benchmarks.scaling import ring_town

Bout = Callable[[], Awaitable[None]]

ORGANISER = {"Cookie": f"organiser={ORGANISER_KEY}"}
FORM = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


class Sink(Screen):
    """Keeps only the latest."""

    def data_received(self, data: bytes) -> None:
        self.arrivals[1:] = [(time.perf_counter(), data)]


async def ask(port: int, request: bytes) -> tuple[int, bytes]:
    """On a connection of its own."""
    client = await Client.to(port)
    try:
        return await client.send(request, patience=600)
    finally:
        client.close()


async def succeed(port: int, request: bytes) -> bytes:
    status, body = await ask(port, request)
    if status >= 400:
        raise SystemExit(f"{request[:80]!r} got {status}: {body[:300]!r}")
    return body


async def create(port: int, **settings: Any) -> Match:
    client = await Client.to(port)
    match = await Match.create(client, **settings)
    client.close()
    return match


async def delete(port: int, match: Match) -> None:
    await succeed(
        port, request_bytes("POST", f"/organiser/games/{match.id}/delete", ORGANISER | FORM, b"confirmed=true")
    )


async def play_through(port: int) -> Match:
    match, client = await create(port), await Client.to(port)
    for state, plans in bot_rounds(Rules()):
        await client.succeed(await match.fight(client, state.round, plans))
    client.close()
    return match


def _first_views(server: Server, town: dict[str, Any], screens: int) -> Bout:
    async def bout() -> None:
        # Another name makes it a board that has never been drawn.
        hub = {**town["hub"], "name": secrets.token_hex(4)}
        match = await create(server.port, map={**town, "hub": hub})
        page = request_bytes("GET", f"/games/{match.id}/map", {})
        await asyncio.gather(*(succeed(server.port, page) for _ in range(screens)))
        await delete(server.port, match)

    return bout


async def new_town(server: Server) -> Bout:
    return _first_views(server, load_board(None, "Velké náměstí")[1], 45)


async def huge_board(server: Server) -> Bout:
    return _first_views(server, ring_town(1000), 1)


async def chronicle_reloads(server: Server) -> Bout:
    page = request_bytes("GET", f"/games/{(await play_through(server.port)).id}/chronicle", {})

    async def reload(number: int) -> None:
        await asyncio.sleep(number / 30)
        if number % 2:
            await succeed(server.port, page)
        else:
            _, abandoned = await asyncio.open_connection(HOST, server.port)
            abandoned.write(page)
            abandoned.close()

    async def bout() -> None:
        await asyncio.gather(*map(reload, range(30)))

    return bout


async def duel_streams(server: Server) -> Bout:
    host = {"Cookie": f"duellist={secrets.token_hex(16)}; {ORGANISER['Cookie']}"} | FORM
    reader, writer = await asyncio.open_connection(HOST, server.port)
    writer.write(request_bytes("POST", "/duel/tables", host, b"seats=4"))
    table = (await reader.readuntil(b"\r\n\r\n")).partition(b"hx-redirect: ")[2].split()[0].decode()
    writer.close()
    screens: list[Screen] = []

    async def bout() -> None:
        """A thousand browsers come anew, and the table changes ten times."""
        for screen in screens:
            screen.transport.close()
        visitors = ({"Cookie": f"duellist={secrets.token_hex(16)}"} for _ in range(1000))
        streams = [request_bytes("GET", f"{table}?live=stream", each) for each in visitors]
        screens[:] = await open_screens(server.port, streams, Sink, are_settled=False)
        for action in ("bot", "free") * 5:
            sent = time.perf_counter()
            await succeed(server.port, request_bytes("POST", f"{table}/seats/1/{action}", host))
            await until(lambda sent=sent: all(screen.arrivals[-1][0] > sent for screen in screens))

    return bout


async def huge_spreadsheets(server: Server) -> Bout:
    far, many = Workbook(), Workbook()
    far.worksheets[0]["XFD1048576"] = far.worksheets[0]["A1"] = "Anna"
    for _ in range(20):
        many.create_sheet()["A1"] = "Anna"
    match = await create(server.port, starts_at=(datetime.now(UTC) + timedelta(days=7)).isoformat())
    uploads = []
    for workbook in (far, many):
        workbook.save(file := io.BytesIO())
        head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="teams.xlsx"\r\n\r\n'
        headers = ORGANISER | {"Content-Type": "multipart/form-data; boundary=cut"}
        path = f"/organiser/games/{match.id}/setup/players/preview"
        uploads.append(request_bytes("POST", path, headers, head + file.getvalue() + b"\r\n--cut--\r\n"))

    async def bout() -> None:
        for upload in uploads:
            if (status := (await ask(server.port, upload))[0]) not in (413, 422):
                raise SystemExit(f"A spreadsheet past the limits got {status}.")

    return bout


async def stalled_uploads(server: Server) -> Bout:
    whole = request_bytes("POST", "/join", FORM, b"token=" + b"x" * 999_000)

    async def stall() -> asyncio.StreamWriter:
        _, writer = await asyncio.open_connection(HOST, server.port)
        writer.write(whole[:-1000])
        with suppress(ConnectionError, TimeoutError):
            await asyncio.wait_for(writer.drain(), 5)
        return writer

    async def bout() -> None:
        """300 of a megabyte each, which stop just short of their end for ten seconds."""
        writers = await in_batches((stall for _ in range(300)), 20)
        await asyncio.sleep(10)
        for writer in writers:
            writer.transport.abort()

    return bout


async def save_loop(server: Server) -> Bout:
    match = await create(server.port, round_seconds=86_399)
    plans = itertools.cycle([bot_rounds(Rules(rounds=1), seed=seed)[0][1]["red"] for seed in (1, 2)])

    async def bout() -> None:
        """A thousand saves as fast as they are answered. The game's download can still be restored."""
        client = await Client.to(server.port)
        stored = (await client.api("GET", f"/api/v1/games/{match.id}", match.team_tokens["red"]))["version"]
        for version in range(stored, stored + 1000):
            await client.succeed(match.save(1, "red", next(plans), version))
        key = {"Authorization": f"Bearer {ORGANISER_KEY}", "Content-Type": "application/json"}
        file = await client.succeed(request_bytes("GET", f"/api/v1/games/{match.id}/export", key))
        await client.succeed(request_bytes("POST", "/api/v1/games/import?replace=true", key, file))
        client.close()

    return bout


async def season_of_backups(server: Server) -> Bout:
    async def bout() -> None:
        """A game whose folder has a season's files is published, until they have been thinned."""
        match, client = await create(server.port), await Client.to(server.port)
        await until(lambda: list(server.folder.glob(f"backups/*-{match.id}/latest.json")))
        (folder,) = server.folder.glob(f"backups/*-{match.id}")
        for hours in range(1, 2000):
            os.link(
                folder / "latest.json",
                folder / f"round-01-{datetime.now(UTC) - timedelta(hours=hours):%Y%m%d-%H%M%S}.json",
            )
        await client.succeed(await match.fight(client, 1, bot_rounds(Rules(rounds=1))[0][1]))
        client.close()
        await until(lambda: len(list(folder.iterdir())) < 30, pause=0.5)
        await delete(server.port, match)

    return bout


async def quarter_hour(server: Server) -> Bout:
    crowd = await Crowd.gather(server.port, 200, rules={"rounds": 99}, round_seconds=86_399)
    rounds = iter(bot_rounds(Rules(rounds=99)))

    async def bout() -> None:
        state, plans = next(rounds)
        crowd.desks[:] = await in_batches(lambda: Client.to(server.port) for _ in crowd.matches)
        await crowd.publish(state.round, await crowd.fight(state.round, plans))
        for desk in crowd.desks:
            desk.close()

    return bout


QUARTER_HOUR = "200 games fight and publish at once"
# With the seconds from one bout to the next in a soak.
ABUSES: dict[str, tuple[Callable[[Server], Awaitable[Bout]], float]] = {
    "45 screens open a town not yet drawn": (new_town, 120),
    "the first view of 1,000 streets": (huge_board, 600),
    "a chronicle, reloaded 30 times a second": (chronicle_reloads, 0),
    "1,000 streams on one duel": (duel_streams, 120),
    "spreadsheets past the limits": (huge_spreadsheets, 20),
    "300 uploads that stall": (stalled_uploads, 30),
    "a captain saves in a loop": (save_loop, 30),
    "a season of backups is thinned": (season_of_backups, 120),
    QUARTER_HOUR: (quarter_hour, 300),
}
