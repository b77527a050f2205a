"""An answer that takes work is made in its game's turn, once for equal requests, and not for a client that has gone."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field

from app.store.recent import Recent
from app.web.live.turns import Turns

KEPT = 16


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: tuple[tuple[bytes, bytes], ...]
    body: bytes


@dataclass(eq=False)
class _Order:
    done: Future[Answer] = field(default_factory=Future)
    clients: int = 0


class SharedAnswers:
    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._lock = threading.Lock()
        # Only those not yet begun: one that is under way may have read the game before a later request came.
        self._waiting: dict[Hashable, _Order] = {}
        self._kept: Recent[Answer] = Recent(KEPT)

    async def get(self, subject: str, key: Hashable, make: Callable[[], Answer], *, keep: bool = False) -> Answer:
        """Cancel it when the client goes. To `keep` an answer, the key's `repr` must change whenever it would."""
        name = repr((subject, key)) if keep else None
        if name and (kept := self._kept.get(name)):
            return kept
        with self._lock:
            is_new = (subject, key) not in self._waiting
            order = self._waiting.setdefault((subject, key), _Order())
            order.clients += 1

        def fulfil() -> None:
            with self._lock:
                del self._waiting[subject, key]
            if not order.clients:
                return
            try:
                answer = (self._kept.get(name) if name else None) or make()
            except Exception as error:
                order.done.set_exception(error)
                return
            if name and answer.status == 200:
                self._kept.put(name, answer)
            order.done.set_result(answer)

        if is_new:
            # So that no client's leaving cancels it for the others.
            order.done.set_running_or_notify_cancel()
            self._turns.add(subject, fulfil)
        try:
            return await asyncio.wrap_future(order.done)
        finally:
            order.clients -= 1
