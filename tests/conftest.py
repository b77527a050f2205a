import gc
import logging
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from app.store.database import FILE_NAME, Database
from app.store.migrations import migrate
from tests.runner.programs import FETCHED, find_browser
from tests.runner.skips import skip_for
from tests.support.devices import Devices
from tests.support.games import Match
from tests.support.moving import assert_games_can_be_restored
from tests.support.overpass import NO_OVERPASS
from tests.support.postgres import Cluster
from tests.support.servers import FakeClock, Server
from tests.support.surveys import small_town

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)

ON_BOTH_DATABASES = (
    "store/",
    "services/",
    "web/api/test_rounds.py",
    "web/api/test_creating.py",
    "web/api/test_corrections.py",
)
# For the scripts that tests run.
os.environ["PATH"] += f"{os.pathsep}{FETCHED / 'bin'}"
# For settings that a test makes itself.
os.environ["STREET_CAPTURE_OVERPASS_URL"] = NO_OVERPASS


@pytest.fixture(scope="session")
def browser():
    flags = [
        "--host-resolver-rules=MAP game.test 127.0.0.1, MAP *.game.test 127.0.0.1",
        "--no-proxy-server",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        executable = find_browser(playwright) or skip_for("chromium-headless-shell")
        yield playwright.chromium.launch(executable_path=executable, args=flags)


@pytest.fixture
def clock(request):
    return FakeClock(running="devices" in request.fixturenames)


def pytest_collection_finish():
    """Or each full collection walks every library that the tests have imported."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def pytest_generate_tests(metafunc):
    place = metafunc.definition.path.relative_to(Path(__file__).parent).as_posix()
    is_undecided = "database_url" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("database")
    if is_undecided and place.startswith(ON_BOTH_DATABASES) and "devices" not in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def cluster():
    running = Cluster()
    yield running
    running.remove()


@pytest.fixture
def database_url(request):
    """None stands for SQLite in the data folder. `@pytest.mark.database("postgresql")` picks one kind."""
    marker = request.node.get_closest_marker("database")
    if (marker.args[0] if marker else getattr(request, "param", "sqlite")) == "sqlite":
        yield None
        return
    cluster = request.getfixturevalue("cluster")
    url = cluster.new_database()
    yield url
    cluster.drop(url)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying an empty database is many times quicker than migrating one."""
    folder = tmp_path_factory.mktemp("migrated")
    with closing(Database.in_folder(folder)) as database:
        migrate(database)
    return folder / FILE_NAME


@pytest.fixture
def server(tmp_path, clock, caplog, database_url, migrated_file):
    if database_url is None and not (tmp_path / "data").exists():
        (tmp_path / "data").mkdir(mode=0o700)
        shutil.copy(migrated_file, tmp_path / "data")
    running = Server(tmp_path / "data", clock, database_url=database_url).start()
    yield running
    logged = [*caplog.get_records("call"), *caplog.records]
    running.stop()
    assert_games_can_be_restored(running.backend)
    crashes = [each for each in logged if each.levelno >= logging.ERROR and each.exc_info]
    assert not [each.exc_info[1] for each in crashes if isinstance(each.exc_info[1], Exception)]


@pytest.fixture
def devices(browser, server):
    opened = Devices(browser)
    yield opened
    opened.close()
    assert not opened.errors


@pytest.fixture
def match(server):
    """Red against blue on the rule cases' town, started at 14:00."""
    return Match(server)


@pytest.fixture
def survey():
    return small_town()


@pytest.fixture
def extracts():
    folder = Path(__file__).parents[2] / "shared" / "osm"
    if not folder.is_dir():
        pytest.skip("the optional map extracts in ../shared/osm are not there")
    return folder
