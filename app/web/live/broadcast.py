"""Live updates. Each audience's view is rendered once for all its listeners, and sent only if it differs.

So a secret change wakes nobody who may not see it, and a stalled listener just skips to the newest view.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from app.refusals import RefusalError, StorageError
from app.services.core.retries import Retry, next_retry
from app.web.live.shared_answers import SharedAnswers
from app.web.live.turns import Turns

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

QUIET_SECONDS = 0.3
# What the timekeeper does at a deadline, such as publishing, may come after the view that the deadline itself brought.
AFTER_DEADLINE_SECONDS = 2
GONE = b"event: gone\ndata: \n\n"


@dataclass(frozen=True, slots=True)
class Frame:
    text: str
    # The deadline at which the view changes with no write.
    valid_until: float | None = None
    # Work towards the next view, for when the game is quiet and no screen of any game is waiting.
    make_ahead: Callable[[], None] | None = None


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
    refreshing: asyncio.Future[None] | None = None
    # Set while the view cannot be rendered. Its streams then send no heartbeat, so no screen passes for live.
    retry: Retry | None = None
    # Since when its listeners may have been missing a change.
    behind_since: float | None = None
    # Why the last rendering was refused.
    refusal: RefusalError | None = None
    make_ahead_at: float | None = None
    is_making_ahead: bool = False
    # The last one that a view of it has outlived.
    passed_deadline: float | None = None

    def has_expired(self, now: float) -> bool:
        return bool(self.frame and self.frame.valid_until and self.frame.valid_until <= now)

    def is_moved_by_clock(self, now: float) -> bool:
        is_just_after = self.passed_deadline is not None and now - self.passed_deadline < AFTER_DEADLINE_SECONDS
        return is_just_after or self.has_expired(now)


class Broadcaster:
    def __init__(self, now: Callable[[], float], give_way: Callable[[], None]) -> None:
        """`give_way` is called before each rendering, and returns once more urgent work has had its turn."""
        self._now = now
        self._topics: dict[str, dict[Hashable, Topic]] = {}
        # A new list for each change, so that a slow reader cannot leave an old reading where a new one belongs.
        self._readings: dict[str, list[Any]] = {}
        self._turns = Turns(give_way)
        self.answers = SharedAnswers(self._turns)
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
            has_expired = topic.has_expired(now)
            is_due_again = topic.retry and topic.retry.at <= time.monotonic()
            if topic.refreshing is None and (has_expired or is_due_again):
                self._refresh(topic)
            elif has_expired:
                self._turns.hurry(topic.feed.subject)
            elif topic.make_ahead_at and topic.make_ahead_at <= time.monotonic() and not topic.is_making_ahead:
                self._make_ahead(topic)

    def once(self, subject: str, read: Callable[[], Value]) -> Value:
        """For a feed's rendering: what `read` gave to the first of the subject's feeds since any was refreshed."""
        reading = self._readings.get(subject, [])
        if not reading:
            reading.append(read())
        value: Value = reading[0]
        return value

    @property
    def is_behind(self) -> bool:
        """Whether any screen waits for its turn. Any thread may ask."""
        return self._turns.has_line

    def oldest_unsent_age(self) -> float:
        """In seconds. Call it on the event loop."""
        now = time.monotonic()
        return max((now - each.behind_since for each in self._all_topics() if each.behind_since), default=0.0)

    def close(self) -> None:
        """Tells every stream to end, so that the server can stop."""
        self.is_closed = True
        for topic in self._all_topics():
            self._send(topic, topic.message)

    def stop_rendering(self) -> None:
        """Once no request waits for a page any more."""
        self._turns.close()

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
                    self._readings.pop(feed.subject, None)

    def _all_topics(self) -> Iterator[Topic]:
        return (topic for topics in self._topics.values() for topic in topics.values())

    def _refresh(self, topic: Topic) -> None:
        self._readings[topic.feed.subject] = []
        topic.is_dirty, topic.make_ahead_at = True, None
        topic.behind_since = topic.behind_since or time.monotonic()
        self._catch_up(topic)

    def _catch_up(self, topic: Topic) -> None:
        if topic.refreshing is None and not self.is_closed:
            self._queue(topic)
        if topic.is_moved_by_clock(self._now()):
            self._turns.hurry(topic.feed.subject)

    def _queue(self, topic: Topic) -> None:
        loop = asyncio.get_running_loop()
        topic.refreshing = loop.create_future()

        def render() -> None:
            # Only now, so that changes made while this waited its turn need no second rendering.
            topic.is_dirty, began = False, time.monotonic()
            outcome: Frame | Exception | None
            try:
                outcome = topic.feed.render() if topic.listeners and not self.is_closed else None
            except Exception as error:
                outcome = error
            # The loop may have ended with the server.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._rendered, topic, outcome, began)

        self._turns.add(topic.feed.subject, render)

    def _rendered(self, topic: Topic, outcome: Frame | Exception | None, began: float) -> None:
        topic.refusal = outcome if isinstance(outcome, RefusalError) else None
        if isinstance(outcome, Frame):
            if topic.frame and topic.has_expired(self._now()):
                topic.passed_deadline = topic.frame.valid_until
            if topic.frame is None or topic.frame.text != outcome.text:
                self._send(topic, topic.feed.encode(outcome.text, self._now()))
            topic.frame, topic.retry = outcome, None
            topic.behind_since = began if topic.is_dirty else None
            topic.make_ahead_at = began + QUIET_SECONDS if outcome.make_ahead and not topic.is_dirty else None
        elif outcome:
            self._failed(topic, outcome)
        assert topic.refreshing
        topic.refreshing.set_result(None)
        topic.refreshing = None
        if topic.is_dirty and topic.listeners:
            self._catch_up(topic)

    def _make_ahead(self, topic: Topic) -> None:
        def make() -> None:
            topic.is_making_ahead, frame = False, topic.frame
            # The rendering that counts will meet the same refusal, and act on it.
            with suppress(RefusalError):
                if frame and frame.make_ahead and topic.listeners:
                    frame.make_ahead()

        topic.make_ahead_at, topic.is_making_ahead = None, True
        self._turns.add_for_idle_time(topic.feed.subject, make)

    def _failed(self, topic: Topic, error: Exception) -> None:
        if isinstance(error, RefusalError) and not isinstance(error, StorageError):
            topic.frame = topic.retry = topic.behind_since = None
            self._send(topic, GONE)
            return
        # The store has logged the cause of its own errors.
        if topic.retry is None and not isinstance(error, StorageError):
            logger.error("A live view could not be rendered", exc_info=error)
        self._try_later(topic)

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
