"""What the server does differently on Windows."""

import asyncio
import ctypes
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")

_RETRY_SECONDS = 0.01
_STANDARD_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = -10, 0x40, 0x80


async def accept_past_failures(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """asyncio closes its listener at the first failure, such as a phone that hangs up early (CPython issue 93821)."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_RETRY_SECONDS)


if sys.platform == "win32":

    def event_loop() -> asyncio.AbstractEventLoop:
        """The selector loop has no such fault, but ends at 512 connections, which a large game's phones can open."""

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> Any:
                return loop.create_task(accept_past_failures(super().accept, listener))

        loop = asyncio.ProactorEventLoop(Proactor())
        return loop


def ignore_clicks_in_console() -> None:
    """A click starts a selection, during which any line of the log would freeze the whole server."""
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
