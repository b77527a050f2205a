"""The brake on guessing typed codes. It counts in the database, so more processes allow no more guesses.

A whole troop shares one address, so its typing mistakes must not shut a right code out. But wherever a right code
works, a guess is being answered. So an address gets more mistakes than people make, and far fewer than a guesser needs.
docs/reliability.md has the odds.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network

from sqlalchemy import Connection

from app.refusals import RefusalError, StorageError, TooManyError
from app.services.core.backend import Backend
from app.store import guesses

# More wrong codes than this in a window are answered with advice. Right ones still work.
WRONG_GUESSES = 10
WINDOW_SECONDS = 60
# Once an address has used these up too, no code of its is looked up beyond a window's share.
ALLOWANCE = 1000
ALLOWANCE_SECONDS = 3600


@contextmanager
def attempt(backend: Backend, address: str) -> Iterator[None]:
    """Look the code up inside this block, and raise a refusal if it is wrong.

    Only wrong codes count, so any number of teams can join from one address. Links never pass through here.
    """
    network = network_of(address)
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
        guesses.forget_outside(connection, *_last(ALLOWANCE_SECONDS, now))
        is_one_of_many = was_wrong and _is_window_full(connection, network, now)
        if was_wrong:
            guesses.add(connection, network, now)
    if is_one_of_many:
        raise TooManyError("too_many_guesses")


def _is_window_full(connection: Connection, network: str, now: float) -> bool:
    return guesses.count(connection, network, *_last(WINDOW_SECONDS, now)) >= WRONG_GUESSES


def _refuse_if_spent(connection: Connection, network: str, now: float) -> None:
    is_used_up = guesses.count(connection, network, *_last(ALLOWANCE_SECONDS, now)) >= ALLOWANCE
    if is_used_up and _is_window_full(connection, network, now):
        raise TooManyError("codes_suspended")


def _last(seconds: float, now: float) -> tuple[float, float]:
    # It reaches ahead too, since another host's clock may.
    return now - seconds, now + WINDOW_SECONDS


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to guess from."""
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address
