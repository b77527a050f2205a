"""How a game or a duel changes: lock, load, decide, log, commit, and only then answer and notify.

Creating, importing and deleting one, removing its names, and writes to boards, keys and settings go their own way.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from sqlalchemy import Connection

from app.refusals import RefusalError, StorageError
from app.services.core.allowances import require_allowance
from app.services.core.backend import Backend
from app.services.core.shared_commits import Convoy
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
    # Runs in the same transaction, once the change is in the log.
    tidy_log: Callable[[Connection], None] | None = None


@dataclass(eq=False)
class Write(Generic[Subject]):
    """`decide` gets the subject and the time. It raises a refusal, or returns None if there is nothing to do.

    It may be called more than once. A request whose key is already in the log was a resend, and does nothing.
    """

    shelf: Shelf[Subject]
    subject: str
    actor: str
    decide: Callable[[Subject, float], Change[Subject] | None]
    request_key: str | None = None
    # How it went.
    after: Subject | None = None
    action: str | None = None
    error: Exception | None = None

    def result(self) -> Subject:
        if self.error:
            raise self.error
        assert self.after is not None
        return self.after


@dataclass
class _OpenCommit:
    connection: Connection
    writes: list[Write[Any]] = field(default_factory=list)
    latest: dict[tuple[Shelf[Any], str], Any] = field(default_factory=dict)


_OPEN: ContextVar[_OpenCommit | None] = ContextVar("open_commit", default=None)


def write(
    backend: Backend,
    shelf: Shelf[Subject],
    subject: str,
    actor: str,
    decide: Callable[[Subject, float], Change[Subject] | None],
    request_key: str | None = None,
) -> Subject:
    wanted = Write(shelf, subject, actor, decide, request_key)
    write_all(backend, [wanted])
    return wanted.result()


def write_all(backend: Backend, writes: Sequence[Write[Any]]) -> None:
    """Each succeeds or fails by itself."""
    if shared := _OPEN.get():
        for each in writes:
            _apply(backend, shared.connection, each, shared.latest)
            shared.writes.append(each)
    elif backend.database.is_shared:
        for each in writes:
            _commit(backend, [each])
    else:
        # SQLite has one writer at a time, so those that wait for it share a commit, and one wait for the disk.
        backend.one(Convoy).carry(writes, lambda batch: _commit(backend, batch))


def in_one_commit(backend: Backend, actions: Sequence[Callable[[], object]]) -> list[object]:
    """What each action returned or raised, once all their writes are on the disk.

    An action may be called twice, and sees its write before the commit. So it must leave no other trace.
    """
    try:
        with backend.database.writing() as connection:
            token = _OPEN.set(shared := _OpenCommit(connection))
            try:
                outcomes = [_outcome_of(action) for action in actions]
            finally:
                _OPEN.reset(token)
    except Exception as error:
        if len(actions) == 1 or isinstance(error, StorageError):
            return [error] * len(actions)
        # All were rolled back, and only one may be to blame.
        return [in_one_commit(backend, [action])[0] for action in actions]
    _tell_of(backend, shared.writes, shared.latest)
    return outcomes


def _outcome_of(action: Callable[[], object]) -> object:
    try:
        return action()
    except StorageError:
        raise
    except RefusalError as refusal:
        return refusal


def _commit(backend: Backend, writes: Sequence[Write[Any]]) -> None:
    """Raises nothing: each write is told how it went."""
    latest: dict[tuple[Shelf[Any], str], Any] = {}
    try:
        with backend.database.writing() as connection:
            for each in writes:
                _apply(backend, connection, each, latest)
    except Exception as error:
        for each in writes:
            if len(writes) == 1 or isinstance(error, StorageError):
                each.error = error
            else:
                # All were rolled back, and only one may be to blame.
                _commit(backend, [each])
        return
    _tell_of(backend, writes, latest)


def _tell_of(backend: Backend, writes: Sequence[Write[Any]], latest: Mapping[Any, Any]) -> None:
    for each in writes:
        if each.action:
            each.shelf.remember(latest[each.shelf, each.subject])
            backend.notifier.changed(each.subject)
            note(each.subject, each.actor, each.action)


def _apply(backend: Backend, connection: Connection, wanted: Write[Any], latest: dict[Any, Any]) -> None:
    """`latest` has what this transaction has changed, which no shelf may remember before the commit."""
    subject, key = wanted.subject, wanted.request_key and f"{wanted.actor}:{wanted.request_key}"
    wanted.action = wanted.error = None
    try:
        wanted.after = before = latest.get((wanted.shelf, subject)) or wanted.shelf.load(connection, subject, lock=True)
        if key and log.has_request(connection, subject, key):
            return
        now = backend.now()
        change = wanted.decide(before, now)
        if change:
            require_allowance(connection, subject, wanted.actor, change.action)
    except RefusalError as refusal:
        wanted.error = refusal
        return
    if change:
        wanted.after = latest[wanted.shelf, subject] = wanted.shelf.save(connection, before, change.after)
        entry = log.Entry(now, wanted.actor, change.action, change.details, change.reason)
        log.append(connection, subject, entry, None if change.refusal else key)
        if change.tidy_log:
            change.tidy_log(connection)
        backend.notifier.announce(connection, subject)
        wanted.action, wanted.error = change.action, change.refusal


def note(subject: str, actor: str, action: str) -> None:
    """A line for the server's own log. A whole id would open the game's map, and the details are secret."""
    logger.info("game %.6s: %s by %s", subject, action, actor)
