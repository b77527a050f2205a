"""Live updates. Each audience's view is rendered once for all its listeners, and sent only if it differs.

So a secret change wakes nobody who may not see it, and a stalled listener just skips to the newest view.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Hashable
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool

from app.refusals import RefusalError, StorageError

logger = logging.getLogger(__name__)

GONE = b"event: gone\ndata: \n\n"


@dataclass(frozen=True, slots=True)
class Frame:
    text: str
    # The deadline at which the view changes with no write.
    valid_until: float | None = None


@dataclass(frozen=True, slots=True)
class Feed:
    """`render` blocks, and raises a refusal once its audience may no longer listen. `encode` adds the time."""

    subject: str
    audience: Hashable
    render: Callable[[], Frame]
    encode: Callable[[str, float], bytes]


@dataclass(eq=False)
class _Topic:
    feed: Feed
    frame: Frame | None = None
    message: bytes = b""
    listeners: int = 0
    is_dirty: bool = False
    refreshing: asyncio.Task[None] | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Broadcaster:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._topics: dict[str, dict[Hashable, _Topic]] = {}

    def refresh(self, subject: str) -> None:
        for topic in self._topics.get(subject, {}).values():
            self._refresh(topic)

    def refresh_all(self) -> None:
        for subject in self._topics:
            self.refresh(subject)

    def refresh_expired(self) -> None:
        now = self._now()
        for topics in self._topics.values():
            for topic in topics.values():
                has_expired = topic.frame and topic.frame.valid_until and topic.frame.valid_until <= now
                if topic.refreshing is None and (has_expired or topic.is_dirty):
                    self._refresh(topic)

    async def listen(self, feed: Feed) -> AsyncGenerator[bytes, None]:
        topics = self._topics.setdefault(feed.subject, {})
        topic = topics.setdefault(feed.audience, _Topic(feed))
        topic.listeners += 1
        try:
            if topic.frame is None and topic.refreshing is None:
                self._refresh(topic)
            if topic.refreshing:
                await asyncio.shield(topic.refreshing)
            sent = topic.message
            if sent:
                yield feed.encode(topic.frame.text, self._now()) if topic.frame else sent
            while sent is not GONE:
                if topic.message is sent:
                    await topic.changed.wait()
                sent = topic.message
                yield sent
        finally:
            topic.listeners -= 1
            if not topic.listeners:
                del topics[feed.audience]
                if not topics:
                    del self._topics[feed.subject]

    def _refresh(self, topic: _Topic) -> None:
        topic.is_dirty = True
        if topic.refreshing is None:
            topic.refreshing = asyncio.create_task(self._render_until_current(topic))

    async def _render_until_current(self, topic: _Topic) -> None:
        try:
            while topic.is_dirty:
                topic.is_dirty = False
                frame = await run_in_threadpool(topic.feed.render)
                before, topic.frame = topic.frame, frame
                if before is None or before.text != frame.text:
                    self._send(topic, topic.feed.encode(frame.text, self._now()))
        except StorageError:
            topic.is_dirty = True
        except RefusalError:
            topic.frame = None
            self._send(topic, GONE)
        except Exception:
            topic.frame = None
            logger.exception("A live view could not be rendered")
        finally:
            topic.refreshing = None

    @staticmethod
    def _send(topic: _Topic, message: bytes) -> None:
        topic.message = message
        woken, topic.changed = topic.changed, asyncio.Event()
        woken.set()
