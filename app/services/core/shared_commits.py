"""Threads that queue for the same slow step take it together."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class _Rider:
    load: Sequence[Any]
    called: threading.Event = field(default_factory=threading.Event)
    has_arrived: bool = False


class Convoy:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[_Rider] = []
        self._is_under_way = False

    def carry(self, load: Sequence[Any], drive: Callable[[list[Any]], None]) -> None:
        """Returns once some thread's `drive` has been through `load`. One drives at a time, for all who wait."""
        rider = _Rider(load)
        with self._lock:
            self._waiting.append(rider)
            must_wait, self._is_under_way = self._is_under_way, True
        if must_wait:
            rider.called.wait()
        if rider.has_arrived:
            return
        with self._lock:
            riders, self._waiting = self._waiting, []
        try:
            drive([item for each in riders for item in each.load])
        finally:
            for each in riders:
                each.has_arrived = True
                each.called.set()
            with self._lock:
                self._is_under_way = bool(self._waiting)
                if self._waiting:
                    self._waiting[0].called.set()
