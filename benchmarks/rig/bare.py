"""The yardstick: FastAPI on the same uvicorn, doing as little as it can."""

import asyncio
import socket
import sqlite3
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse

MESSAGE = b"event: state\ndata: " + b"x" * 4075 + b"\n\n"


def create_app(folder: Path) -> FastAPI:
    app = FastAPI()
    listeners: set[asyncio.Queue[bytes]] = set()
    database, lock = sqlite3.connect(folder / "bare.sqlite3", check_same_thread=False), threading.Lock()
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; CREATE TABLE saved (body TEXT)"
    )

    @app.get("/events")
    async def follow() -> StreamingResponse:
        async def messages() -> AsyncIterator[bytes]:
            queue: asyncio.Queue[bytes] = asyncio.Queue()
            listeners.add(queue)
            try:
                yield MESSAGE
                while True:
                    yield await queue.get()
            finally:
                listeners.discard(queue)

        return StreamingResponse(messages(), media_type="text/event-stream")

    @app.post("/broadcast")
    async def broadcast() -> None:
        for queue in listeners:
            queue.put_nowait(MESSAGE)

    @app.put("/save")
    def save(body: dict[str, Any]) -> dict[str, int]:
        with lock, database:
            return {"version": database.execute("INSERT INTO saved VALUES (?)", [str(body)]).lastrowid or 0}

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"127.0.0.1:{listener.getsockname()[1]} ready", flush=True)
    config = uvicorn.Config(create_app(Path(sys.argv[1])), log_level="warning", access_log=False, timeout_keep_alive=65)
    uvicorn.Server(config).run([listener])
