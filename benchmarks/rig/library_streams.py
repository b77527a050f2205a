"""`street-capture`, with sse-starlette's response in place of ours.

It gets the same help: messages that are encoded and compressed once, and sent past the middleware.
"""

import asyncio
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse
from starlette.types import Message, Receive, Scope, Send

from app.web.live import streams
from app.web.live.broadcast import GONE
from app.web.middleware.request_guard import direct_send


class LibraryStream(streams.Stream):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        direct = direct_send(scope)

        def routed(message: Message) -> object:
            return (direct if message.get("more_body") else send)(message)

        response = EventSourceResponse(
            self._messages(),
            headers=self.headers,
            ping=streams.HEARTBEAT_SECONDS,
            ping_message_factory=lambda: self._packed(self._heartbeat()),
        )
        await response(scope, receive, routed)

    def _packed(self, message: bytes) -> bytes:
        return streams._deflated(message) if self._is_gzip else message

    async def _messages(self) -> AsyncIterator[bytes]:
        changed = asyncio.Event()
        with self._site.broadcaster.listening(self._feed, changed.set) as topic:
            if topic.refreshing:
                await asyncio.wait([topic.refreshing])
            changed.clear()
            yield (streams._GZIP_HEADER if self._is_gzip else b"") + self._packed(self._opening(topic.message))
            while topic.message is not GONE:
                await changed.wait()
                changed.clear()
                yield self._packed(topic.message)


if __name__ == "__main__":
    streams.Stream = LibraryStream
    from app.cli import main

    main()
