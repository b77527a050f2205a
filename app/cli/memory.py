"""A full collection of garbage stops every game, for a second if there are hundreds. So it needs a reason."""

import ctypes
import gc
import sys
import threading
import time
from contextlib import suppress

LOOK_SECONDS = 10
YOUNG_SECONDS = 0.25
# How much the number of objects may grow from one full collection to the next: at any time, and on an idle server.
# A crowd that arrives can double it with no garbage at all, and its collection had better wait for a lull.
GROWTH, IDLE_GROWTH = 3, 1.2
IDLE_SHARE = 0.05
_NEVER = 10**9
_M_ARENA_MAX = -8


def manage_memory() -> None:
    """Call it once all is imported, and before any request."""
    # glibc would give each thread a heap of its own, and each heap would grow to that thread's peak.
    with suppress(OSError):
        ctypes.CDLL("libc.so.6").mallopt(_M_ARENA_MAX, 1)
    gc.freeze()
    # Python's own rule counts the objects that grew old, also those that have been freed since, as most views are.
    gc.set_threshold(20_000, 10, _NEVER)
    threading.Thread(target=_collect_when_grown, name="collector", daemon=True).start()


def is_worth_collecting(growth: float, busy_share: float) -> bool:
    return growth > (IDLE_GROWTH if busy_share < IDLE_SHARE else GROWTH)


def _collect_when_grown() -> None:
    after_last = sys.getallocatedblocks()
    while True:
        worked = time.process_time()
        for _ in range(round(LOOK_SECONDS / YOUNG_SECONDS)):
            time.sleep(YOUNG_SECONDS)
            # A new view frees an old one, so Python's count stands still while the young pile up for one long pause.
            gc.collect(1)
        if is_worth_collecting(sys.getallocatedblocks() / after_last, (time.process_time() - worked) / LOOK_SECONDS):
            gc.collect()
            after_last = sys.getallocatedblocks()
