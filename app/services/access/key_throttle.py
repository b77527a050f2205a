"""The brake on guessing an organiser's key. It counts in memory, so that a stranger's request writes nothing."""

import threading

from app.services.access.guess_throttle import network_of

WRONG_KEYS = 30
WINDOW_SECONDS = 300
# The server's own keys are this long. Nobody guesses one, so shutting it out would only let a prankster stop a game.
UNGUESSABLE_LENGTH = 24
_MOST_NETWORKS = 10_000


class KeyThrottle:
    """Only different keys count, since a page with a withdrawn key keeps asking with it."""

    def __init__(self) -> None:
        self._wrong: dict[str, dict[int, float]] = {}
        self._lock = threading.Lock()

    def is_braked(self, address: str, now: float) -> bool:
        with self._lock:
            return len(self._recent(network_of(address), now)) >= WRONG_KEYS

    def note_wrong(self, address: str, key: str, now: float) -> None:
        network = network_of(address)
        with self._lock:
            recent = self._recent(network, now)
            if len(recent) < WRONG_KEYS:
                recent.setdefault(hash(key), now)
            self._wrong.pop(network, None)
            self._wrong[network] = recent
            if len(self._wrong) > _MOST_NETWORKS:
                del self._wrong[next(iter(self._wrong))]

    def shuts_out(self, address: str, key: str, now: float) -> bool:
        """From a braked address a short key is not even looked at."""
        return len(key) < UNGUESSABLE_LENGTH and self.is_braked(address, now)

    def _recent(self, network: str, now: float) -> dict[int, float]:
        return {key: at for key, at in self._wrong.get(network, {}).items() if now - at < WINDOW_SECONDS}
