"""What every service needs: the database, the notifier and the time."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from app.services.notifier import Notifier
from app.store.database import Database

Part = TypeVar("Part")


@dataclass(frozen=True)
class Backend:
    database: Database
    now: Callable[[], float] = time.time
    notifier: Notifier = field(default_factory=Notifier)
    _parts: dict[type, Any] = field(default_factory=dict)

    def one(self, kind: type[Part]) -> Part:
        """This server's single instance of a class, such as a shelf with its cache."""
        if kind not in self._parts:
            self._parts.setdefault(kind, kind())
        part: Part = self._parts[kind]
        return part
