"""A stopwatch that stands still while the computer sleeps, so that a sleep shows against the time of day."""

import ctypes
import sys
import time


def seconds_awake() -> float:
    if sys.platform == "win32":
        # There `time.monotonic` runs on through a sleep.
        ticks = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
        return ticks.value / 10_000_000
    return time.monotonic()
