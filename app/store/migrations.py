"""Brings a database to this release's schema."""

import logging
import threading
from collections.abc import Callable

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.refusals import StorageError
from app.resources import shipped
from app.store import postgres
from app.store.database import Database

logger = logging.getLogger(__name__)

# Alembic keeps the running migration in its module.
_ALEMBIC = threading.Lock()


def migrate(database: Database, before: Callable[[Connection, str], None] | None = None, to: str = "head") -> None:
    """All or nothing, and once however many processes start together.

    `before` gets the old version, if there is one to change. It may raise, and then nothing is changed.
    """
    config = Config()
    config.set_main_option("script_location", str(shipped("alembic")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    known = {script.revision for script in scripts.walk_revisions()}
    target = scripts.get_revision(to).revision
    with database.writing() as connection:
        if database.is_shared:
            postgres.be_patient(connection)
        database.lock(connection, "migration")
        current = MigrationContext.configure(connection).get_current_revision()
        if current == target:
            return
        if current is not None and current not in known:
            raise StorageError("database_too_new")
        if current is not None and before:
            before(connection, current)
        config.attributes["connection"] = connection
        with _ALEMBIC:
            command.upgrade(config, target)
    logger.info("Migrated the database from version %s to %s", current, target)
