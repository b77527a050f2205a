"""The one way in which anything changes: lock, load, decide, log, commit, and only then answer and notify."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from sqlalchemy import Connection

from app.refusals import RefusalError
from app.services.backend import Backend
from app.store import log

logger = logging.getLogger(__name__)

Subject = TypeVar("Subject")


class Shelf(Protocol[Subject]):
    """Where one kind of game is kept."""

    def load(self, connection: Connection, subject: str, *, lock: bool = False) -> Subject: ...

    def save(self, connection: Connection, before: Subject, after: Subject) -> Subject: ...

    def remember(self, value: Subject) -> None:
        """Called once `value` is committed."""


@dataclass(frozen=True)
class Change(Generic[Subject]):
    after: Subject
    action: str
    details: Mapping[str, object] = field(default_factory=dict)
    reason: str = ""
    # Raised after the commit: the request did not do what it asked, but it has left a trace.
    refusal: RefusalError | None = None


def write(
    backend: Backend,
    shelf: Shelf[Subject],
    subject: str,
    actor: str,
    decide: Callable[[Subject, float], Change[Subject] | None],
    request_key: str | None = None,
) -> Subject:
    """`decide` gets the subject and the time. It raises a refusal, or returns None if there is nothing to do.

    A request whose key is already in the log was a resend or a double tap, and does nothing.
    """
    key = request_key and f"{actor}:{request_key}"
    with backend.database.writing() as connection:
        before = shelf.load(connection, subject, lock=True)
        if key and log.has_request(connection, subject, key):
            return before
        now = backend.now()
        change = decide(before, now)
        if change is None:
            return before
        after = shelf.save(connection, before, change.after)
        entry = log.Entry(now, actor, change.action, change.details, change.reason)
        log.append(connection, subject, entry, None if change.refusal else key)
        backend.notifier.announce(connection, subject)
    shelf.remember(after)
    backend.notifier.changed(subject)
    note(subject, actor, change.action)
    if change.refusal:
        raise change.refusal
    return after


def note(subject: str, actor: str, action: str) -> None:
    """A line for the server's own log. A whole id would open the game's map, and the details are secret."""
    logger.info("game %.6s: %s by %s", subject, action, actor)
