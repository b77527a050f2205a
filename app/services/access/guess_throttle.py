"""The brake on guessing typed codes. It counts in the database, so more processes allow no more guesses."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network

from sqlalchemy import Connection

from app.refusals import RefusalError, StorageError, TooManyError
from app.services.core.backend import Backend
from app.store import guesses

WRONG_GUESSES = 10
WINDOW_SECONDS = 60


@contextmanager
def attempt(backend: Backend, address: str) -> Iterator[None]:
    """Look the code up inside this block, and raise a refusal if it is wrong.

    Only wrong codes count, so any number of teams can join from one address. Links never pass through here.
    """
    network = _network_of(address)
    with backend.database.reading() as connection:
        _refuse_if_spent(connection, network, backend.now())
    try:
        yield
    except StorageError:
        raise
    except RefusalError:
        _settle(backend, network, was_wrong=True)
        raise
    _settle(backend, network, was_wrong=False)


def _settle(backend: Backend, network: str, *, was_wrong: bool) -> None:
    """Guesses sent at once take turns here, and those over the limit do not learn whether they were right."""
    with backend.database.writing() as connection:
        backend.database.lock(connection, "guesses")
        now = backend.now()
        _refuse_if_spent(connection, network, now)
        guesses.forget_outside(connection, *_window(now))
        if was_wrong:
            guesses.add(connection, network, now)


def _refuse_if_spent(connection: Connection, network: str, now: float) -> None:
    if guesses.count(connection, network, *_window(now)) >= WRONG_GUESSES:
        raise TooManyError("too_many_guesses")


def _window(now: float) -> tuple[float, float]:
    # It reaches ahead too, since another host's clock may.
    return now - WINDOW_SECONDS, now + WINDOW_SECONDS


def _network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to guess from."""
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address
