"""For routes that take a good part of a second or more, so that games do not feel them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from anyio import from_thread
from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from app.services.boards.workshop import Workshop
from app.web.http.site import site_of

Outcome = TypeVar("Outcome")
Content = TypeVar("Content", bytes, str)

# Less is read sooner than a process is started.
MOST_BYTES_READ_HERE = 300_000


class _Lane(asyncio.Lock):
    pass


class _ReadingRoom(Workshop):
    """Apart from the boards' workshop, where simulations may stay for minutes."""


async def _alone(request: Request) -> AsyncIterator[None]:
    async with site_of(request).backend.one(_Lane):
        if request.method == "GET" and await request.is_disconnected():
            raise ClientDisconnect
        yield


# Every busy thread slows a save, so such requests wait for each other, on the event loop and holding no thread.
ONE_AT_A_TIME = Depends(_alone, scope="function")


def read_apart(request: Request, read: Callable[[Content], Outcome], content: Content, size: int = 0) -> Outcome:
    """In another process if it is large. `size` is for content that unpacks. Call it on the request's thread."""
    if max(size, len(content)) <= MOST_BYTES_READ_HERE:
        return read(content)
    return from_thread.run(site_of(request).backend.one(_ReadingRoom).run, read, content)
