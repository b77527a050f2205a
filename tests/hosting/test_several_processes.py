"""One PostgreSQL database behind several servers."""

import copy
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from app.services.access.guess_throttle import WINDOW_SECONDS, WRONG_GUESSES
from app.store import postgres
from app.store.database import Database
from app.store.migrations import migrate
from tests.support.commands import run, serving
from tests.support.games import Match, lines, ok
from tests.support.moving import another_server, export, send
from tests.support.servers import assert_stream_shows, eventually
from tests.support.traffic import Player, assert_whole_rounds, playing, progress

pytestmark = pytest.mark.database("postgresql")


@pytest.fixture
def twin(match, tmp_path, database_url):
    """The same game, through a second server that shares nothing with the first but the database."""
    with another_server(tmp_path / "twin", match.server.clock, database_url=database_url) as server:
        same = copy.copy(match)
        same.server = server
        yield same


def at_once(*actions):
    with ThreadPoolExecutor(len(actions)) as pool:
        return [each.result() for each in [pool.submit(action) for action in actions]]


def wait_for(screen, published):
    assert_stream_shows(screen, f'"published":{published},')


def test_racing_publications_score_once(match, twin):
    for number in (1, 2, 3):
        match.place("red", soldier="a")
        twin.fight()
        publishers = [lambda each=each, n=number: each.post(f"/rounds/{n}/publish") for each in (match, twin) * 4]
        assert {ok(answer).json()["scores"]["red"] for answer in at_once(*publishers)} == {number}
    assert_whole_rounds(export(match.server, match.id))


def test_of_racing_saves_from_one_version_one_wins(match, twin):
    savers = [
        lambda each=each, street=street: each.put("red", lines("red", soldier=street), round=1, base_version=0)
        for each, street in zip((match, twin, match), "abc", strict=True)
    ]
    statuses = [answer.status_code for answer in at_once(*savers)]
    assert sorted(statuses) == [200, 409, 409]
    assert twin.state("red")["placements"] == lines("red", soldier="abc"[statuses.index(200)])


def test_two_timekeepers_seal_and_publish_once(match, twin):
    game = Match(match.server, auto_publish=True)
    game.place("red", soldier="a")
    game.place("blue", soldier="b")
    match.server.clock.set(game.state()["fight_at"] + 301)
    eventually(lambda: export(twin.server, game.id)["publications"])
    actions = [line["action"] for line in export(match.server, game.id)["log"]]
    assert (actions.count("sealed"), actions.count("published")) == (1, 1)


def test_screens_follow_the_other_server_and_catch_up_after_a_lost_connection(match, twin, cluster, database_url):
    name = database_url.rpartition("/")[2]
    listeners = f"FROM pg_stat_activity WHERE datname = '{name}' AND query ~ '^(LISTEN|SELECT 1$)'"
    eventually(lambda: cluster.execute(f"SELECT count(*) {listeners}") == [(2,)])
    with twin.server.http.stream("GET", f"{match.path}/events") as response:
        screen = response.iter_lines()
        wait_for(screen, published=0)
        match.fight()
        match.publish()
        wait_for(screen, published=1)

        # The writers keep the connections that they have, while the listeners cannot get new ones.
        at_once(*[match.state] * 8)
        cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cluster.execute(f"SELECT pg_terminate_backend(pid, 10000) {listeners}")
        for step in ("fight", "publish"):
            eventually(lambda step=step: match.post(f"/rounds/2/{step}").status_code == 200)
        cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        wait_for(screen, published=2)


def test_a_replaced_game_is_not_served_from_the_other_servers_memory(match, twin):
    file = export(match.server, match.id)
    for name in ("One", "Two"):
        file["setup"]["name"] = name
        ok(send(match.server, file, replace=True))
        assert twin.state()["name"] == name


def test_wrong_codes_are_counted_across_servers(match, twin):
    guessers = [lambda each=each: each.server.http.post("/join", data={"token": "22222222"}) for each in (match, twin)]
    statuses = [answer.status_code for answer in at_once(*guessers * WRONG_GUESSES)]
    assert sorted(statuses) == [401] * WRONG_GUESSES + [429] * WRONG_GUESSES
    assert twin.server.http.post("/join", data={"token": match.tokens["red"]}).status_code == 303
    match.server.clock.advance(WINDOW_SECONDS)
    assert guessers[1]().status_code == 401


def test_simultaneous_starts_migrate_once_and_agree_on_the_key(cluster, tmp_path):
    url = cluster.new_database("template0")
    with closing(Database(url)) as database:
        migrate(database, to="0001")
    variables = {"STREET_CAPTURE_DATABASE_URL": url, "STREET_CAPTURE_LOG_LEVEL": "info"}
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ExitStack() as running, ThreadPoolExecutor(2) as pool, closing(Database(url)) as database:
        with database.writing() as connection:
            postgres.be_patient(connection)
            database.lock(connection, "migration")
            starts = [pool.submit(running.enter_context, serving(tmp_path, key="", **variables)) for _ in range(2)]
            eventually(lambda: cluster.execute(waiting) == [(2,)], 90)
        first, second = (start.result() for start in starts)
        assert first.key == second.key
        assert (first.welcome + second.welcome).count("Migrated the database") == 1
    assert len(list(tmp_path.glob("backups/*.sqlite3"))) == 1


def workers_of(server):
    """Beside them runs a helper of Python's own."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = f"\nPPid:\t{server.process.pid}\n" in (folder / "status").read_text()
            if is_child and b"spawn_main" in (folder / "cmdline").read_bytes():
                found.append(int(folder.name))
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_killing_a_worker_or_the_database_loses_nothing_and_screens_carry_on(cluster, database_url, tmp_path):
    with serving(tmp_path, "--workers", "2", STREET_CAPTURE_DATABASE_URL=database_url) as server:
        players, quiet = [Player(server) for _ in range(3)], Match(server)
        with playing(players, server):
            eventually(progress(players), 60)
            victim, _ = workers_of(server)
            os.kill(victim, signal.SIGKILL)
            eventually(progress(players), 60)
            server.http = server.client()
            with server.http.stream("GET", f"{quiet.path}/events") as response:
                screen = response.iter_lines()
                wait_for(screen, published=0)
                cluster.crash()
                try:
                    away = server.http.get(quiet.path)
                finally:
                    cluster.start()
                assert (away.status_code, away.json()["code"]) == (503, "database_unavailable")
                eventually(progress(players), 60)
                quiet.fight()
                quiet.publish()
                wait_for(screen, published=1)
        for player in players:
            player.assert_nothing_lost(server)
        eventually(lambda: len(set(workers_of(server)) - {victim}) == 2, 60)

        # Reading to the end returns only once the workers have gone too.
        server.process.kill()
        output = server.stop()
        assert "The database cannot be used" in output
        assert cluster.password not in output
        assert "Traceback" not in output


def test_several_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    done = run("serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path, "--workers", 2)
    assert done.returncode == 1
    assert "Several workers need PostgreSQL" in done.stderr
