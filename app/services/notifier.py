"""Tells whoever listens that a game has changed. It carries only the id: listeners read the truth themselves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Notifier:
    def __init__(self) -> None:
        self._listeners: list[Callable[[str], None]] = []

    @contextmanager
    def listening(self, listener: Callable[[str], None]) -> Iterator[None]:
        """The listener is called on the writer's thread, so it must return at once."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def changed(self, subject: str) -> None:
        for listener in self._listeners:
            listener(subject)
