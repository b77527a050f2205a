"""The organiser scans a code, and the page learns that a phone got through. Any process may hear either."""

from app.refusals import NotFoundError
from app.services.access.tokens import is_same_secret, new_id
from app.services.core.backend import Backend
from app.store import server_settings

_TEST, _BEGAN, _ARRIVAL = "phone_test", "phone_test_began", "phone_test_arrival"
# Last night's success at home says nothing of the square, even at the same address.
VALID_SECONDS = 3600


def begin_test(backend: Backend) -> None:
    with backend.database.writing() as connection:
        server_settings.put(connection, _TEST, new_id())
        server_settings.put(connection, _BEGAN, str(backend.now()))
        server_settings.put(connection, _ARRIVAL, "")


def read_test(backend: Backend) -> tuple[str | None, str | None]:
    """The current test's id, and the address at which a phone arrived."""
    with backend.database.reading() as connection:
        if backend.now() - float(server_settings.get(connection, _BEGAN) or 0) > VALID_SECONDS:
            return None, None
        return server_settings.get(connection, _TEST), server_settings.get(connection, _ARRIVAL) or None


def note_arrival(backend: Backend, test_id: str, origin: str) -> None:
    current, arrived_at = read_test(backend)
    if not current or not is_same_secret(test_id, current):
        raise NotFoundError("phone_test_over")
    if origin != arrived_at:
        with backend.database.writing() as connection:
            server_settings.put(connection, _ARRIVAL, origin)
