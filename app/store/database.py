"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from app.refusals import InvalidError, StorageError
from app.store import postgres

logger = logging.getLogger(__name__)

FILE_NAME = "street-capture.sqlite3"
REPEAT_IN_LOG_SECONDS = 60
GIVE_WAY_SECONDS = 0.05
# Every save waits while the file is written anew.
MOST_BYTES_REBUILT = 16 * 1024 * 1024


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            self.url = make_url(url)
        except (exc.ArgumentError, ValueError) as error:
            raise InvalidError("database_url_unsupported") from error
        # Whether other processes may serve the same games.
        self.is_shared = self.url.drivername in postgres.SCHEMES
        self.engine = postgres.open_engine(self.url) if self.is_shared else _open_sqlite(self.url)
        # SQLite's writers queue here, since it would make them sleep and poll for its lock.
        self._write_lock = threading.Lock()
        self._peeker: sqlite3.Connection | None = None
        self._peeking = threading.Lock()
        self._logged_at: dict[str, float] = {}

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
        with self._transaction(postgres.BEGIN_READING if self.is_shared else "BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on the disk by the time the block ends.

        On PostgreSQL writers run side by side, so lock what you decide on: its row, or else a name with `lock`.
        """
        if self.is_shared:
            with self._transaction(postgres.BEGIN_WRITING) as connection:
                yield connection
        else:
            with self._write_lock, self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection

    def give_way_to_writer(self) -> None:
        """For busy threads: SQLite's writer needs Python's lock anew after every statement, and crawls beside them."""
        if self._write_lock.acquire(timeout=GIVE_WAY_SECONDS):
            self._write_lock.release()

    def peek(self, query: str, values: Mapping[str, object]) -> object:
        """One value from SQLite, in microseconds and with no waiting. None wherever that cannot be had."""
        if self.is_shared or not self._peeking.acquire(blocking=False):
            return None
        try:
            self._peeker = self._peeker or sqlite3.connect(self.url.database or "", timeout=0, check_same_thread=False)
            rows = self._peeker.execute(query, values).fetchall()
            return rows[0][0] if rows else None
        except sqlite3.Error:
            return None
        finally:
            self._peeking.release()

    def lock(self, connection: Connection, name: str) -> None:
        """Writers that lock the same name take turns, until the end of their transactions."""
        if self.is_shared:
            postgres.lock(connection, name)

    @contextmanager
    def turn_at(self, chore: str) -> Iterator[bool]:
        """False if another process is doing this chore just now."""
        if not self.is_shared:
            yield True
            return
        with self._transaction(postgres.BEGIN_WRITING) as connection:
            yield postgres.try_lock(connection, chore)

    def rebuild(self) -> None:
        """SQLite wipes what is deleted, but not the copies that it leaves in a page when it moves rows. This does."""
        if not self.is_shared and Path(self.url.database or "").stat().st_size <= MOST_BYTES_REBUILT:
            with self._write_lock, suppress(exc.DBAPIError), self.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def scrub(self) -> None:
        """Empties SQLite's write-ahead log, which would keep what was just deleted."""
        if not self.is_shared:
            with self._write_lock, suppress(exc.DBAPIError), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._peeking:
            if self._peeker:
                self._peeker.close()
            self._peeker = None
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        is_committing = False
        try:
            with self._begun(begin) as connection:
                yield connection
                is_committing = begin == postgres.BEGIN_WRITING
                connection.commit()
        except (exc.IntegrityError, sqlite3.IntegrityError):
            raise
        except exc.DataError as error:
            # PostgreSQL takes no text with a NUL in it, and no number beyond its column.
            raise InvalidError("bad_request") from error
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
            raise self._failure(error, is_committing) from error

    def _begun(self, begin: str, *, may_retry: bool = True) -> Connection:
        connection = self.engine.connect()
        try:
            connection.exec_driver_sql(begin)
        except exc.DBAPIError as error:
            connection.close()
            if not (error.connection_invalidated and may_retry):
                raise
            # The database has restarted since this connection was last used, and nothing was done on it yet.
            return self._begun(begin, may_retry=False)
        return connection

    def _failure(self, error: Exception, is_committing: bool) -> StorageError:
        original = getattr(error, "orig", error)
        cause = str(original).partition("\n")[0]
        kind = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None)
        if kind in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", postgres.DISK_FULL):
            failure = StorageError("disk_full", cause=cause)
        elif not self.is_shared:
            failure = StorageError("storage_failed", cause=cause)
        elif is_committing:
            failure = StorageError("database_lost_in_commit", cause=cause)
        else:
            # PostgreSQL's own words name its host and user, so they go only to the log.
            failure = StorageError("database_unavailable", cause=cause)
        now = time.monotonic()
        if now - self._logged_at.get(failure.code, -float("inf")) > REPEAT_IN_LOG_SECONDS:
            self._logged_at[failure.code] = now
            logger.error("The database cannot be used: %s", cause)
        return failure


def _open_sqlite(url: URL) -> Engine:
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:") or url.host or url.username:
        raise InvalidError("database_url_unsupported")
    engine = create_engine(url, pool_size=8, max_overflow=-1, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own BEGIN comes too late to make reads and migrations atomic.
    connection.isolation_level = None
    # WAL survives a power cut only with FULL, and on macOS only with fullfsync.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
