"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from app.refusals import InvalidError, StorageError

FILE_NAME = "street-capture.sqlite3"


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            self.url = make_url(url)
        except (ArgumentError, ValueError) as error:
            raise InvalidError("database_url_unsupported") from error
        if self.url.drivername != "sqlite" or self.url.database in (None, "", ":memory:"):
            raise InvalidError("database_url_unsupported")
        self.engine = create_engine(self.url, pool_size=8, max_overflow=-1, hide_parameters=True)
        event.listen(self.engine, "connect", _configure_sqlite)
        # Writers queue here, since SQLite would make them sleep and poll for its lock.
        self._write_lock = threading.Lock()

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StorageError("unwritable_file", file=str(folder), cause=error.strerror) from error
        return cls(URL.create("sqlite", database=str(folder / FILE_NAME)))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent snapshot, which waits for no writer."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on the disk by the time the block ends."""
        with self._write_lock, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def scrub(self) -> None:
        """Empties SQLite's write-ahead log, which would keep what was just deleted."""
        with self._write_lock, suppress(DBAPIError), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise StorageError("storage_failed", cause=str(error.orig)) from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own BEGIN comes too late to make reads and migrations atomic.
    connection.isolation_level = None
    # WAL survives a power cut only with FULL, and on macOS only with fullfsync.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
