"""What only PostgreSQL needs: its connections, named locks, and news between processes."""

import hashlib
import logging
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, text

from app.refusals import InvalidError

logger = logging.getLogger(__name__)

SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
BEGIN_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"
DISK_FULL = "53100"
POOL_SIZE = 10
CHANNEL = "street_capture"
PING_SECONDS = 1
RECONNECT_SECONDS = 0.3

# A host that vanishes is noticed in about ten seconds. The URL may say otherwise.
_CONNECTING = {
    "application_name": "street-capture",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# A frozen process must not keep a game locked, and no setting of the cluster may acknowledge a save early.
_SESSION = """
    SET lock_timeout = '15s';
    SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_LOCK = text("SELECT pg_advisory_xact_lock(:key)")
_TRY_LOCK = text(
    "SELECT pg_try_advisory_xact_lock(:key), set_config('idle_in_transaction_session_timeout', '5min', true)"
)
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :news)")


def open_engine(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**_CONNECTING, **url.query})
    try:
        import_module("psycopg")
    except ImportError as error:
        raise InvalidError("postgresql_driver_missing") from error
    # `Database` says BEGIN itself, as it does to SQLite.
    engine = create_engine(
        url,
        connect_args={"autocommit": True},
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_timeout=15,
        hide_parameters=True,
        use_native_hstore=False,
    )
    event.listen(engine, "connect", _configure)
    return engine


def _configure(connection: Any, _record: object) -> None:
    connection.execute(_SESSION)


def _key(name: str) -> dict[str, int]:
    return {"key": int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)}


def lock(connection: Connection, name: str) -> None:
    connection.execute(_LOCK, _key(name))


def try_lock(connection: Connection, name: str) -> bool:
    """For a slow chore, so the transaction may then stay idle for longer."""
    return bool(connection.scalar(_TRY_LOCK, _key(name)))


def be_patient(connection: Connection) -> None:
    """Lifts the time limits for this transaction."""
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")


def notify(connection: Connection, news: str) -> None:
    """Delivered with the commit or not at all, so a process that dies cannot leave the others unaware."""
    connection.execute(_NOTIFY, {"news": news})


def listen(
    engine: Engine, on_news: Callable[[str], None], on_connected: Callable[[], None], stop: threading.Event
) -> None:
    """Blocks until `stop`. News sent while it was not connected is lost, hence `on_connected`."""
    # Imported here, since it takes a fifth of a second that a laptop's start can do without.
    import psycopg

    _, parameters = engine.dialect.create_connect_args(engine.url)
    is_lost = False
    while not stop.is_set():
        try:
            with psycopg.connect(**parameters, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                if is_lost:
                    logger.warning("Listening to the database again")
                is_lost = False
                on_connected()
                while not stop.is_set():
                    for notice in connection.notifies(timeout=PING_SECONDS):
                        on_news(notice.payload)
                    connection.execute("SELECT 1")
        except psycopg.Error as error:
            if not is_lost and not stop.is_set():
                logger.warning("Not listening to the database: %s", str(error).partition("\n")[0])
            is_lost = True
            stop.wait(RECONNECT_SECONDS)
