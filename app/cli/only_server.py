"""One server for one SQLite database: a second could not tell the first one's screens of a change."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from app.refusals import ConflictError, StorageError
from app.services.core.startup import connect
from app.settings import Settings

# For the first server to name its address. A slow laptop may be upgrading its database.
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Claim:
    address_file: Path | None = None
    # Of a server that was killed. Phones' open pages still look for it there.
    last_port: int | None = None

    def announce(self, origin: str) -> None:
        # A full disk must not keep the server from showing its games.
        with suppress(OSError):
            if self.address_file:
                self.address_file.write_text(origin, "utf-8")


@contextmanager
def only_server(settings: Settings) -> Iterator[Claim]:
    """The lock is the operating system's, so it ends with its process, however that ends."""
    with closing(connect(settings).database) as database:
        file = None if database.is_shared else Path(database.url.database or "")
    if file is None:
        yield Claim()
        return
    lock, address_file = FileLock(f"{file}.lock"), Path(f"{file}.address")
    try:
        _acquire(lock, address_file)
        last_port = _port_of(_read(address_file))
        address_file.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError("unwritable_file", file=str(file.parent), cause=error.strerror) from error
    try:
        yield Claim(address_file, last_port)
    finally:
        with suppress(OSError):
            address_file.unlink()
        lock.release()


def _acquire(lock: FileLock, address_file: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            lock.acquire(timeout=0.5)
            return
        except Timeout:
            if address := _read(address_file):
                raise ConflictError("already_running", address=address) from None
            if time.monotonic() > deadline:
                raise ConflictError("already_starting", folder=str(address_file.parent)) from None


def _read(address_file: Path) -> str:
    with suppress(OSError, ValueError):
        return address_file.read_text("utf-8")
    return ""


def _port_of(address: str) -> int | None:
    with suppress(ValueError):
        return urlsplit(address).port
    return None
