import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from app.refusals import StorageError
from app.resources import modules_in
from app.store.migrations import migrate


def test_the_migrations_build_the_tables_of_the_models(server):
    modules_in("app.models")
    with server.backend.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_database_of_a_newer_release_is_refused(server):
    with server.backend.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="database_too_new"):
        migrate(server.backend.database)
