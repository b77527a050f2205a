"""From the settings to a backend whose database is ready."""

import logging
import time
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app.refusals import InvalidError, StorageError
from app.services.core.backend import Backend
from app.settings import Settings
from app.store import backup_files
from app.store.database import Database
from app.store.migrations import migrate

logger = logging.getLogger(__name__)


def open_backend(settings: Settings) -> Backend:
    """Migrates the database, after a backup of it. The caller closes `backend.database`."""
    backend = connect(settings)
    try:
        migrate(backend.database, before=partial(_back_up_database, settings))
    except BaseException:
        backend.database.close()
        raise
    return backend


def connect(settings: Settings) -> Backend:
    """Touches no table, so it works while the database is away."""
    database = Database(settings.database_url) if settings.database_url else Database.in_folder(settings.data_dir)
    if settings.workers > 1 and not database.is_shared:
        raise InvalidError("workers_need_postgresql")
    second = settings.second_backup_dir and settings.second_backup_dir.absolute()
    return Backend(database, backup_dir=settings.backup_dir, second_backup_dir=second)


def _back_up_database(settings: Settings, connection: Connection, version: str) -> None:
    try:
        path = backup_files.snapshot(connection, settings.backup_dir, version, time.time())
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.orig
        raise StorageError("no_backup_no_migration", folder=str(settings.backup_dir), cause=cause) from error
    logger.warning("The database is being upgraded. Its old state is kept in %s", path)
