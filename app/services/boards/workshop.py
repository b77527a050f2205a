"""Heavy work on boards, done in processes of its own so that no game ever waits for it."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from app.refusals import RefusalError, TooLargeError, TooManyError

Outcome = TypeVar("Outcome")

MOST_AT_ONCE = 3
LONGEST_SILENCE = 600  # seconds
POLL_SECONDS = 0.03
# How readily the work gives way to the server: when somebody waits for it, and when nobody does yet.
NICENESS, IDLE_NICENESS = 2, 10
_BELOW_NORMAL_ON_WINDOWS = 0x4000


class Workshop:
    """Work and its arguments must be picklable. The process is ended as soon as nobody waits for it."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self.running = 0
        self._niceness = niceness

    async def run(self, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        async with aclosing(self.follow(_once, work, *arguments)) as outcomes:
            outcome: Outcome = await anext(outcomes)
            return outcome

    async def follow(self, work: Callable[..., Iterator[Outcome]], *arguments: object) -> AsyncGenerator[Outcome]:
        """Whatever the work yields, as it comes."""
        if self.running >= MOST_AT_ONCE:
            raise TooManyError("workshop_busy")
        # Not forked: a copy of a server with threads would inherit their locks.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
        self.running += 1
        try:
            with theirs:
                process.start()
            await asyncio.to_thread(ours.send, (work, arguments))
            while message := await _receive(ours):
                yield message[0]
        except (EOFError, ConnectionError) as error:
            # It was killed, which the system does to a process that fills the memory.
            raise TooLargeError("workshop_gave_up") from error
        finally:
            self.running -= 1
            if process.pid:
                process.kill()
                # Not on the event loop: a process of low priority may be slow even to die.
                threading.Thread(target=process.join, daemon=True).start()
            ours.close()


async def _receive(pipe: Any) -> tuple[Any] | None:
    deadline = time.monotonic() + LONGEST_SILENCE
    while not pipe.poll():
        if time.monotonic() > deadline:
            raise TooLargeError("workshop_gave_up")
        await asyncio.sleep(POLL_SECONDS)
    message: tuple[Any] | _Refused | None = await asyncio.to_thread(pipe.recv)
    if isinstance(message, _Refused):
        raise message.refusal()
    return message


class _Refused:
    """A refusal's parameters may be a library's errors, which cannot be sent."""

    def __init__(self, refusal: RefusalError) -> None:
        self.kind, self.code = type(refusal), refusal.code
        self.params = {key: value if isinstance(value, int) else str(value) for key, value in refusal.params.items()}
        self.within = list(map(_Refused, refusal.within))

    def refusal(self) -> RefusalError:
        refusal = self.kind(self.code, **self.params)
        refusal.within = [place.refusal() for place in self.within]
        return refusal


def _once(work: Callable[..., Outcome], *arguments: object) -> Iterator[Outcome]:
    yield work(*arguments)


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)
    else:
        with suppress(OSError):
            os.nice(niceness)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _serve(pipe: Connection, niceness: int) -> None:
    # Ctrl-C reaches every process of the terminal, and is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way(niceness)
    threading.Thread(target=_end_with_server, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        work, arguments = pipe.recv()
        try:
            for outcome in work(*arguments):
                pipe.send((outcome,))
            pipe.send(None)
        except RefusalError as refusal:
            pipe.send(_Refused(refusal))
