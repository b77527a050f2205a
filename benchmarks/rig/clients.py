"""HTTP clients so light that the server, and not they, is what gets measured."""

import asyncio
import json
import re
import time
import zlib
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from benchmarks.rig.servers import allow_many_sockets

Result = TypeVar("Result")

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60
# A heartbeat is shorter than this, and any state is longer.
STATE_BYTES = 150


def run(work: Coroutine[Any, Any, Result]) -> Result:
    allow_many_sockets()
    try:
        import uvloop
    except ImportError:
        return asyncio.run(work)
    return uvloop.run(work)


def request_bytes(method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> bytes:
    """With what a Czech browser sends."""
    usual = {"Host": HOST, "Accept-Encoding": "gzip", "Accept-Language": "cs", "Content-Length": len(body)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in {**usual, **headers}.items())
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body


class Client:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection(HOST, port))

    async def send(self, request: bytes, patience: float = PATIENCE_SECONDS) -> tuple[int, bytes]:
        self._writer.write(request)
        async with asyncio.timeout(patience):
            head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
            body = await self._reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        return int(head[9:12]), zlib.decompress(body, wbits=31) if b"content-encoding: gzip" in head else body

    async def succeed(self, request: bytes) -> bytes:
        status, body = await self.send(request)
        if status >= 400:
            raise SystemExit(f"{request[:80]!r} got {status}: {body[:300]!r}")
        return body

    async def api(self, method: str, path: str, token: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        content = b"" if body is None else json.dumps(body).encode()
        return json.loads(await self.succeed(request_bytes(method, path, headers, content)))

    def close(self) -> None:
        self._writer.close()


class Screen(asyncio.Protocol):
    """Only notes what arrives and when. It is read afterwards, off the clock."""

    def __init__(self, request: bytes) -> None:
        self._request = request
        self.arrivals: list[tuple[float, bytes]] = []
        self._is_gzip: bool | None = None

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        self.arrivals.append((time.perf_counter(), data))

    def has_state(self) -> bool:
        return any(len(data) > STATE_BYTES for _, data in self.arrivals)

    def forget(self) -> None:
        if self._is_gzip is None:
            self._is_gzip = b"content-encoding: gzip" in self.arrivals[0][1]
        self.arrivals.clear()

    def shown_at(self, marker: bytes) -> float | None:
        """When the event with `marker` in it had arrived whole, since the last `forget`."""
        waiting, text, unpacker = b"", b"", zlib.decompressobj(wbits=-15)
        for moment, data in self.arrivals:
            waiting += data
            while (size := re.match(rb"([0-9a-f]+)\r\n", waiting)) and len(waiting) >= (
                end := size.end() + int(size[1], 16) + 2
            ):
                chunk, waiting = waiting[size.end() : end - 2], waiting[end:]
                text += unpacker.decompress(chunk) if self._is_gzip else chunk
            if b"\n\n" in text.partition(marker)[2]:
                return moment
        return None


async def in_batches(jobs: Iterable[Callable[[], Awaitable[Result]]], size: int = 100) -> list[Result]:
    waiting, done = list(jobs), []
    for start in range(0, len(waiting), size):
        done += await asyncio.gather(*(job() for job in waiting[start : start + size]))
    return done


async def until(check: Callable[[], object], pause: float = 0.05) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not check():
            await asyncio.sleep(pause)


async def open_screens(
    port: int, requests: Sequence[bytes], kind: type[Screen] = Screen, *, are_settled: bool = True
) -> list[Any]:
    """Each has been sent its first state by the time this returns."""

    async def open_one(request: bytes) -> Screen:
        _, screen = await asyncio.get_running_loop().create_connection(lambda: kind(request), HOST, port)
        await until(screen.has_state)
        return screen

    screens = await in_batches(lambda request=request: open_one(request) for request in requests)
    if are_settled:
        await settle(screens)
    return screens


async def settle(screens: Sequence[Screen]) -> None:
    """Waits until no state has come for a while, and forgets what came."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            for screen in screens:
                screen.forget()
            await asyncio.sleep(0.25)
            if not any(screen.has_state() for screen in screens):
                return


async def last_shown(screens: Sequence[Screen], marker: bytes) -> float:
    """When the last of the screens had the event."""
    await until(lambda: all(screen.has_state() for screen in reversed(screens)), pause=0.25)
    moments: list[float | None] = []

    def all_have_it() -> bool:
        moments[:] = (screen.shown_at(marker) for screen in screens)
        return None not in moments

    await until(all_have_it, pause=0.5)
    return max(filter(None, moments))
