"""Games take turns at rendering, so that one with a thousand screens or a slow page holds up no other."""

import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable

logger = logging.getLogger(__name__)

Job = Callable[[], None]

TURN_SECONDS = 0.01
# Threads only slow each other down under Python's lock, so another starts only once a turn has overrun by this much.
PATIENCE_SECONDS = 0.05
MOST_THREADS = 4


class Turns:
    """A game's jobs run in order and one at a time, on threads that no save needs."""

    def __init__(self, give_way: Callable[[], None]) -> None:
        """`give_way` is called before each job, and returns once more urgent work has had its turn."""
        self._give_way = give_way
        self._jobs: dict[str, deque[Job]] = {}
        # The two lines go alternately, so neither a crowd of deadlines nor a crowd of requests holds up the other kind.
        self._line: deque[str] = deque()
        self._clock_line: deque[str] = deque()
        self._is_clock_next = True
        # How many of a game's next jobs belong in the clock's line.
        self._hurried: Counter[str] = Counter()
        self._for_idle_time: deque[tuple[str, Job]] = deque()
        # When each turn that is under way began.
        self._began: dict[str, float] = {}
        self._changed = threading.Condition()
        self._threads = 0
        self._is_closed = False

    def add(self, subject: str, job: Job) -> None:
        with self._changed:
            if subject not in self._jobs:
                self._jobs[subject] = deque()
                self._line.append(subject)
                if self._threads < min(len(self._began) + 2, MOST_THREADS):
                    self._start_thread()
                self._changed.notify()
            self._jobs[subject].append(job)

    def hurry(self, subject: str) -> None:
        """A deadline of the game has come. The jobs that it has now wait in the clock's line, and later ones do not."""
        with self._changed:
            if jobs := self._jobs.get(subject):
                if self._hurried[subject] <= 0 and subject in self._line:
                    self._line.remove(subject)
                    self._clock_line.append(subject)
                self._hurried[subject] = len(jobs)

    def add_for_idle_time(self, subject: str, job: Job) -> None:
        with self._changed:
            self._for_idle_time.append((subject, job))
            self._fill_idle_time()

    @property
    def has_line(self) -> bool:
        return bool(self._line or self._clock_line)

    def close(self) -> None:
        """Jobs that wait are dropped."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _fill_idle_time(self) -> None:
        if self._for_idle_time and not self._jobs:
            self.add(*self._for_idle_time.popleft())

    def _start_thread(self) -> None:
        self._threads += 1
        threading.Thread(target=self._work, name="render", daemon=True).start()

    def _work(self) -> None:
        subject = None
        while (subject := self._next_after(subject)) is not None:
            jobs, until = self._jobs[subject], time.monotonic() + TURN_SECONDS
            while jobs and not self._is_closed:
                self._give_way()
                try:
                    self._take_job(subject)()
                except Exception:
                    logger.exception("A rendering failed")
                if time.monotonic() >= until:
                    break

    def _take_job(self, subject: str) -> Job:
        with self._changed:
            self._hurried[subject] -= 1
            return self._jobs[subject].popleft()

    def _next_after(self, done: str | None) -> str | None:
        with self._changed:
            if done is not None:
                del self._began[done]
                if self._jobs[done]:
                    (self._clock_line if self._hurried[done] > 0 else self._line).append(done)
                else:
                    del self._jobs[done], self._hurried[done]
                    self._fill_idle_time()
            while not self._is_closed:
                left = max(self._began.values(), default=-PATIENCE_SECONDS) + PATIENCE_SECONDS - time.monotonic()
                if self.has_line and left <= 0:
                    return self._begin()
                self._changed.wait(left if self.has_line else None)
            return None

    def _begin(self) -> str:
        line = self._clock_line if self._clock_line and (self._is_clock_next or not self._line) else self._line
        self._is_clock_next = line is self._line
        subject = line.popleft()
        self._began[subject] = time.monotonic()
        if self.has_line:
            # Somebody must be watching, in case this turn overruns.
            if self._threads == len(self._began) < MOST_THREADS:
                self._start_thread()
            self._changed.notify()
        return subject
