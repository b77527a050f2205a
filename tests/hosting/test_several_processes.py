"""One PostgreSQL database behind several servers."""

import copy
import os
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.services.access.guess_throttle import WINDOW_SECONDS, WRONG_GUESSES
from app.store import postgres
from app.store.database import Database
from app.store.migrations import migrate
from tests.support.commands import run, serving
from tests.support.devices import LAPTOP, Devices
from tests.support.games import Match, lines, ok
from tests.support.moving import OWNER, another_server, export, send
from tests.support.pages import Captain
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


def streams_by_worker(server):
    found = re.findall(r'open_streams{worker="(\d+)"} (\d+)', ok(server.http.get("/metrics", headers=OWNER)).text)
    return {int(worker): int(count) for worker, count in found}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_killing_workers_or_the_database_in_mid_round_loses_nothing_and_screens_carry_on(
    cluster, database_url, tmp_path, browser
):
    with (
        serving(tmp_path, "--workers", "2", STREET_CAPTURE_DATABASE_URL=database_url) as server,
        closing(Devices(browser)) as devices,
    ):
        # No request of the test's own may go to a connection that has died with its worker.
        server.http, server.phone_url = server.client(headers={"Connection": "close"}), server.url
        players, watched = [Player(server) for _ in range(2)], Match(server)
        captain = Captain(devices.join(watched, "red"))
        pages = [captain.page, devices.join(watched, "red/1"), devices.join(watched, "referee", LAPTOP)]
        pages.append(devices.open(f"{server.url}/games/{watched.id}/map"))
        for page in pages:
            page.evaluate("window.isSamePage = true")
        eventually(lambda: len(counts := streams_by_worker(server)) == 2 and sum(counts.values()) >= 3, 90)

        def send_plan(street, state):
            captain.place(street, "soldier")
            captain.tap("#send")
            expect(captain.page.locator("#dispatch")).to_have_attribute("data-state", state, timeout=60_000)

        def finish_round(number, street):
            expect(captain.page.locator("#dispatch")).to_have_attribute("data-state", "received", timeout=60_000)
            eventually(progress(players), 60)
            watched.fight()
            assert watched.publish().json()["owners"][street] == "red"
            for page in pages:
                expect(page.locator(f'[data-round="{number + 1}"]').first).to_be_attached(timeout=60_000)
                expect(page.locator("#stale")).to_be_hidden(timeout=60_000)
                assert page.evaluate("window.isSamePage")

        with playing(players, server):
            eventually(progress(players), 60)
            send_plan("a", "received")
            counts = streams_by_worker(server)
            victim = max(workers_of(server), key=counts.get)
            os.kill(victim, signal.SIGKILL)
            finish_round(1, "a")

            with server.http.stream("GET", f"{watched.path}/events") as response:
                screen = response.iter_lines()
                wait_for(screen, published=1)
                cluster.crash()
                try:
                    away = server.http.get(watched.path)
                    send_plan("b", "waiting")
                    assert streams_by_worker(server)
                finally:
                    cluster.start()
                assert (away.status_code, away.json()["code"]) == (503, "database_unavailable")
                finish_round(2, "b")
                wait_for(screen, published=2)
        for player in players:
            player.assert_nothing_lost(server)
        eventually(lambda: len(set(workers_of(server)) - {victim}) == 2, 60)
        assert not devices.errors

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
