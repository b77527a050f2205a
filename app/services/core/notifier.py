"""Tells whoever listens that a game has changed. It carries only the id: listeners read the truth themselves."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from app.store import postgres
from app.store.database import Database


class Notifier:
    """A writer calls `announce` inside its transaction, for other processes, and `changed` after it, for this one."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[str], None]] = []
        self._name = secrets.token_hex(8)

    @contextmanager
    def listening(self, listener: Callable[[str], None]) -> Iterator[None]:
        """The listener is called on the writer's thread, so it must return at once."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def announce(self, connection: Connection, subject: str) -> None:
        if connection.dialect.name == "postgresql":
            postgres.notify(connection, f"{self._name} {subject}")

    def changed(self, subject: str) -> None:
        for listener in self._listeners:
            listener(subject)

    @contextmanager
    def relaying(self, database: Database, on_gap: Callable[[], None]) -> Iterator[None]:
        """Passes on what other processes announce. After `on_gap`, anything may have changed unannounced."""
        stop = threading.Event()

        def on_news(news: str) -> None:
            sender, _, subject = news.partition(" ")
            if sender != self._name and not stop.is_set():
                self.changed(subject)

        def on_connected() -> None:
            if not stop.is_set():
                on_gap()

        if database.is_shared:
            arguments = (database.engine, on_news, on_connected, stop)
            threading.Thread(target=postgres.listen, args=arguments, name="relay", daemon=True).start()
        try:
            yield
        finally:
            stop.set()
