"""Bounds what requests hold while their bodies arrive, so that stalled ones cannot crowd out the rest."""

import asyncio
import time

from starlette.types import Message, Receive

from app.refusals import UnavailableError

# A body must end, or grow by a stride, in each such time: 4 kbit/s.
STRIDE_SECONDS = 60.0
STRIDE_BYTES = 32 * 1024


class Room:
    """When it is full, the upload that has held the most for the longest without a stride makes way."""

    def __init__(self, size: int) -> None:
        self.size, self.taken = size, 0
        self._uploads: dict[Upload, int] = {}

    def hold(self, upload: "Upload", size: int) -> None:
        self.taken += size - self._uploads.get(upload, 0)
        self._uploads[upload] = size
        while self.taken > self.size:
            now = time.monotonic()
            idlest = max(self._uploads, key=lambda each: self._uploads[each] * (now - each.strode_at))
            self.release(idlest)
            idlest.cut_off()

    def release(self, upload: "Upload") -> None:
        self.taken -= self._uploads.pop(upload, 0)


class Upload:
    """One request's `receive`, which raises a refusal once the body has stalled. Close it in the end."""

    def __init__(self, receive: Receive, room: Room) -> None:
        self._receive, self._room = receive, room
        self.size = self._size_at_stride = 0
        self.strode_at = time.monotonic()
        self._is_whole = self._is_cut_off = False
        self._timeout: asyncio.Timeout | None = None

    async def receive(self) -> Message:
        if self._is_whole:
            return await self._receive()
        message = None if self._is_cut_off else await self._in_time()
        if message is None or self._is_cut_off:
            # Its status tells a phone's outbox to send it again.
            raise UnavailableError("upload_stalled")
        self.size += len(message.get("body", b""))
        if self.size >= self._size_at_stride + STRIDE_BYTES:
            self._size_at_stride, self.strode_at = self.size, time.monotonic()
        self._is_whole = not message.get("more_body")
        if self._is_whole:
            self.close()
        else:
            self._room.hold(self, self.size)
        return message

    def move_to(self, room: Room) -> None:
        self.close()
        self._room = room

    def cut_off(self) -> None:
        self._is_cut_off = True
        if self._timeout and not self._timeout.expired():
            self._timeout.reschedule(0)

    def close(self) -> None:
        self._room.release(self)

    async def _in_time(self) -> Message | None:
        try:
            async with asyncio.timeout(self.strode_at + STRIDE_SECONDS - time.monotonic()) as self._timeout:
                return await self._receive()
        except TimeoutError:
            return None
        finally:
            self._timeout = None
