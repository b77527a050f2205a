"""When to try again after a failure: soon at first, then seldom enough to leave the server to those that work."""

from dataclasses import dataclass

FIRST_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Retry:
    """Times are a stopwatch's, which nobody sets back."""

    at: float
    wait: float


def next_retry(earlier: Retry | None, now: float) -> Retry:
    wait = min(2 * earlier.wait, LONGEST_WAIT_SECONDS) if earlier else FIRST_WAIT_SECONDS
    return Retry(now + wait, wait)
