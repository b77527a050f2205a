"""What the organiser decides: who may open tables, how many, and with which deck."""

from collections.abc import Callable
from dataclasses import replace

from app.models.duel import DuelOptions, Guests
from app.refusals import InvalidError
from app.services.core.backend import Backend
from app.services.duel.deck_file import deck_text, read_deck, shipped_deck_text
from app.store import duels

MOST_GUEST_TABLES = 500


def read_options(backend: Backend) -> DuelOptions:
    with backend.database.reading() as connection:
        return duels.load_options(connection)


def deck_in_use(options: DuelOptions) -> str:
    return options.deck or shipped_deck_text()


def admit_guests(backend: Backend, guests: Guests, most_tables: int) -> None:
    if not 1 <= most_tables <= MOST_GUEST_TABLES:
        raise InvalidError("duel_table_limit", limit=MOST_GUEST_TABLES)
    _change(backend, lambda options: replace(options, guests=guests, most_guest_tables=most_tables))


def upload_deck(backend: Backend, raw: bytes) -> None:
    """For tables opened from now on; the others keep their own copy."""
    text = deck_text(raw)
    read_deck(text)
    _change(backend, lambda options: replace(options, deck=text))


def restore_shipped_deck(backend: Backend) -> None:
    _change(backend, lambda options: replace(options, deck=None))


def _change(backend: Backend, change: Callable[[DuelOptions], DuelOptions]) -> None:
    with backend.database.writing() as connection:
        duels.save_options(connection, change(duels.load_options(connection, lock=True)))
