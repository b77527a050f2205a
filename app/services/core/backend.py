"""What every service needs: the database, the notifier and the time."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from app.services.core.awake_time import seconds_awake
from app.services.core.notifier import Notifier
from app.store.database import Database

Part = TypeVar("Part")


@dataclass(frozen=True)
class Backend:
    database: Database
    now: Callable[[], float] = time.time
    notifier: Notifier = field(default_factory=Notifier)
    # Never set or corrected, so a jump of `now` shows against it.
    steady: Callable[[], float] = seconds_awake
    backup_dir: Path | None = None
    # From the settings. Without it, the owner may choose one in the browser.
    second_backup_dir: Path | None = None
    _parts: dict[type, Any] = field(default_factory=dict)

    def one(self, kind: type[Part]) -> Part:
        """This server's single instance of a class, such as a shelf with its cache."""
        if kind not in self._parts:
            self._parts.setdefault(kind, kind())
        part: Part = self._parts[kind]
        return part
