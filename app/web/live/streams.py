"""One listener's stream of server-sent events.

sse-starlette's response takes about half as much processor time and memory again: see benchmarks/streams.py.
"""

import asyncio
from collections.abc import Callable

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from app.refusals import TooManyError
from app.web.http.site import site_of
from app.web.live.broadcast import GONE, Feed, Topic
from app.web.live.view_events import Packed, deflate
from app.web.middleware.request_guard import direct_send

HEARTBEAT_SECONDS = 5
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Stream(Response):
    """`opening` may replace the first message. A stream is compressed only if it asks to be, and the client agrees."""

    media_type = "text/event-stream"

    def __init__(
        self,
        request: Request,
        feed: Feed,
        heartbeat: Callable[[], bytes],
        opening: Callable[[bytes], bytes] = bytes,
        *,
        compress: bool = False,
    ) -> None:
        self._site = site = site_of(request)
        if not carries_streams(request):
            raise TooManyError("no_streams_in_tunnel")
        if site.broadcaster.listener_count >= site.settings.max_streams:
            raise TooManyError("too_many_streams", limit=site.settings.max_streams)
        self._feed, self._heartbeat, self._opening = feed, heartbeat, opening
        self._is_gzip = compress and "gzip" in request.headers.get("accept-encoding", "")
        self._woken: asyncio.Future[None] | None = None
        self._is_beat_due = False
        self.status_code, self.background = 200, None
        self.init_headers({"X-Accel-Buffering": "no"} | ({"Content-Encoding": "gzip"} if self._is_gzip else {}))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        leaving = asyncio.create_task(until_disconnected(receive))
        leaving.add_done_callback(lambda _: self._wake())
        try:
            with self._site.broadcaster.listening(self._feed, self._wake) as topic:
                await _until_current(topic, leaving)
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                start = _GZIP_HEADER if self._is_gzip else b""
                await send({"type": "http.response.body", "body": start, "more_body": True})
                self._beat_later()
                try:
                    await self._relay(topic, direct_send(scope), leaving)
                finally:
                    self._timer.cancel()
        finally:
            leaving.cancel()
        await send({"type": "http.response.body", "body": b""})

    def _beat_later(self) -> None:
        def beat() -> None:
            self._beat_later()
            self._is_beat_due = True
            self._wake()

        self._timer = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, beat)

    async def _relay(self, topic: Topic, send: Send, leaving: asyncio.Task[None]) -> None:
        broadcaster, loop = self._site.broadcaster, asyncio.get_running_loop()
        sent = topic.message
        # Encoded anew, since it carries the time.
        message = self._opening(self._feed.encode(topic.frame.text, self._site.backend.now())) if topic.frame else sent
        while not leaving.done() and not broadcaster.is_closed:
            if message:
                body = _compressed(message) if self._is_gzip else message
                await send({"type": "http.response.body", "body": body, "more_body": True})
            elif topic.message is sent and not self._is_beat_due:
                self._woken = loop.create_future()
                await self._woken
            if message is GONE:
                return
            if topic.message is not sent:
                message = sent = topic.message
            else:
                message = self._heartbeat() if self._is_beat_due and topic.retry is None else b""
                self._is_beat_due = False

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)


def carries_streams(request: Request) -> bool:
    """A quick tunnel holds a stream back for good, and it would take one of its 200 places meanwhile."""
    return getattr(request.state, "carries_streams", True)


async def _until_current(topic: Topic, leaving: asyncio.Task[None]) -> None:
    """The first rendering may have begun before this listener came, and the second cannot have."""
    for _ in range(2):
        if topic.refreshing and not leaving.done():
            await asyncio.wait([topic.refreshing, leaving], return_when=asyncio.FIRST_COMPLETED)
    if topic.refusal:
        raise topic.refusal.with_traceback(None)


async def until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _compressed(message: bytes) -> bytes:
    return message.deflated if isinstance(message, Packed) else deflate(message)
