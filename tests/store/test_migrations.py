from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from app.refusals import StorageError
from app.resources import modules_in
from app.services.core.startup import connect, open_backend
from app.settings import Settings
from app.store import backup_files, log
from app.store.database import FILE_NAME, Database
from app.store.migrations import migrate
from tests.support.moving import another_server, export, match_of


def version_of(database):
    with database.reading() as connection:
        return MigrationContext.configure(connection).get_current_revision()


@pytest.fixture
def outdated(request, tmp_path, database_url):
    """The settings of a database that stopped at the first migration, with a line in its log."""
    url = database_url and request.getfixturevalue("cluster").new_database("template0")
    settings = Settings(data_dir=tmp_path, database_url=url)
    with closing(connect(settings).database) as database:
        migrate(database, to="0001")
        with database.writing() as connection:
            log.append(connection, "game", log.Entry(1.5, "organiser", "created", {"name": "Žabka"}))
    return settings


def test_the_migrations_build_the_tables_of_the_models(server):
    modules_in("app.models")
    with server.backend.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_backup_is_made_before_a_migration_and_only_then(outdated):
    for _ in range(2):
        with closing(open_backend(outdated).database) as database:
            assert version_of(database) > "0001"
    [snapshot] = outdated.backup_dir.iterdir()
    with closing(Database(f"sqlite:///{snapshot}")) as copy, copy.reading() as connection:
        assert version_of(copy) == "0001"
        assert log.entries(connection, "game") == [log.Entry(1.5, "organiser", "created", {"name": "Žabka"})]


def test_without_that_backup_nothing_is_migrated(outdated):
    outdated.backup_dir.write_text("in the way")
    with pytest.raises(StorageError, match="no_backup_no_migration"):
        open_backend(outdated)
    with closing(connect(outdated).database) as database:
        assert version_of(database) == "0001"


def test_such_a_backup_can_be_served(match, tmp_path):
    match.play(red={"soldier": "a"})
    file, rescue = export(match.server, match.id), tmp_path / "rescue"
    with match.server.backend.database.reading() as connection:
        backup_files.snapshot(connection, rescue, "today", 0).rename(rescue / FILE_NAME)
    with another_server(rescue, match.server.clock) as server:
        assert export(server, match.id) == file
        assert match_of(server, file).play(red={"soldier": "b"})["scores"]["red"] == 3


def test_a_database_of_a_newer_release_is_refused_untouched(outdated, tmp_path):
    with closing(connect(outdated).database) as database, database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StorageError, match="database_too_new"):
        open_backend(outdated)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    with closing(connect(outdated).database) as database:
        assert version_of(database) == "9999"


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"a holiday photo" * 100)
    with pytest.raises(StorageError, match="not a database"):
        open_backend(Settings(data_dir=tmp_path))
    assert (tmp_path / FILE_NAME).read_bytes() == b"a holiday photo" * 100
