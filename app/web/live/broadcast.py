"""Live updates. Each audience's view is rendered once for all its listeners, and sent only if it differs.

So a secret change wakes nobody who may not see it, and a stalled listener just skips to the newest view.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from app.refusals import RefusalError, StorageError
from app.services.core.retries import Retry, next_retry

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
class Topic:
    feed: Feed
    frame: Frame | None = None
    message: bytes = b""
    # Each is called when there is a new message.
    listeners: set[Callable[[], None]] = field(default_factory=set)
    is_dirty: bool = False
    refreshing: asyncio.Task[None] | None = None
    # Set while the view cannot be rendered. Its streams then send no heartbeat, so no screen passes for live.
    retry: Retry | None = None


class Broadcaster:
    def __init__(self, now: Callable[[], float], give_way: Callable[[], None]) -> None:
        """`give_way` is called before each rendering, and returns once more urgent work has had its turn."""
        self._now = now
        self._give_way = give_way
        self._topics: dict[str, dict[Hashable, Topic]] = {}
        # One thread of its own, so that a thousand views to render take no thread that a save needs.
        self._renderers = ThreadPoolExecutor(1, "render")
        self.listener_count = 0
        self.is_closed = False

    def refresh(self, subject: str) -> None:
        for topic in self._topics.get(subject, {}).values():
            self._refresh(topic)

    def refresh_all(self) -> None:
        for subject in self._topics:
            self.refresh(subject)

    def refresh_expired(self) -> None:
        now = self._now()
        for topic in self._all_topics():
            has_expired = topic.frame and topic.frame.valid_until and topic.frame.valid_until <= now
            is_due_again = topic.retry and topic.retry.at <= time.monotonic()
            if topic.refreshing is None and (has_expired or is_due_again):
                self._refresh(topic)

    def close(self) -> None:
        """Tells every stream to end, so that the server can stop."""
        self.is_closed = True
        self._renderers.shutdown(wait=False, cancel_futures=True)
        for topic in self._all_topics():
            self._send(topic, topic.message)

    @contextmanager
    def listening(self, feed: Feed, listener: Callable[[], None]) -> Iterator[Topic]:
        topics = self._topics.setdefault(feed.subject, {})
        topic = topics.setdefault(feed.audience, Topic(feed))
        topic.listeners.add(listener)
        self.listener_count += 1
        try:
            if topic.frame is None and topic.refreshing is None:
                self._refresh(topic)
            yield topic
        finally:
            self.listener_count -= 1
            topic.listeners.remove(listener)
            if not topic.listeners:
                del topics[feed.audience]
                if not topics:
                    del self._topics[feed.subject]

    def _all_topics(self) -> Iterator[Topic]:
        return (topic for topics in self._topics.values() for topic in topics.values())

    def _refresh(self, topic: Topic) -> None:
        topic.is_dirty = True
        if topic.refreshing is None and not self.is_closed:
            topic.refreshing = asyncio.create_task(self._render_until_current(topic))

    async def _render_until_current(self, topic: Topic) -> None:
        def render() -> Frame:
            self._give_way()
            # Only now, so that changes made while this waited its turn need no second rendering.
            topic.is_dirty = False
            return topic.feed.render()

        try:
            while topic.is_dirty and not self.is_closed:
                frame = await asyncio.get_running_loop().run_in_executor(self._renderers, render)
                if topic.frame is None or topic.frame.text != frame.text:
                    self._send(topic, topic.feed.encode(frame.text, self._now()))
                topic.frame, topic.retry = frame, None
        except StorageError:
            # The store has logged the cause.
            self._try_later(topic)
        except RefusalError:
            topic.frame = topic.retry = None
            self._send(topic, GONE)
        except Exception:
            if topic.retry is None:
                logger.exception("A live view could not be rendered")
            self._try_later(topic)
        finally:
            topic.refreshing = None

    @staticmethod
    def _try_later(topic: Topic) -> None:
        """The last view is forgotten, or a new listener would take it for the current one."""
        topic.frame, topic.message = None, b""
        topic.retry = next_retry(topic.retry, time.monotonic())

    @staticmethod
    def _send(topic: Topic, message: bytes) -> None:
        topic.message = message
        for listener in topic.listeners:
            listener()
