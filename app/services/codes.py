"""Short codes that people type, and the brake on guessing them."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.refusals import RefusalError, TooManyError

# No 0, O, 1, I or L, which are misread on paper. Eight of these are about 40 bits.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 8
WRONG_GUESSES = 10
WINDOW_SECONDS = 60


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalise(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(letter for letter in typed.upper() if letter.isalnum())


def display(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


class Throttle:
    """Counts only wrong codes, so any number of teams can join from one address. Links never pass through it."""

    def __init__(self) -> None:
        self._guesses: dict[str, list[float]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def attempt(self, address: str, now: float) -> Iterator[None]:
        # Counted first and refunded after, or guesses sent at once would all slip through.
        with self._lock:
            recent = (
                (who, [at for at in times if 0 <= now - at < WINDOW_SECONDS]) for who, times in self._guesses.items()
            )
            self._guesses = {who: times for who, times in recent if times}
            if len(self._guesses.get(address, ())) >= WRONG_GUESSES:
                raise TooManyError("too_many_guesses")
            self._guesses.setdefault(address, []).append(now)
        was_wrong = False
        try:
            yield
        except RefusalError:
            was_wrong = True
            raise
        finally:
            if not was_wrong:
                with self._lock, suppress(KeyError, ValueError):
                    self._guesses[address].remove(now)
