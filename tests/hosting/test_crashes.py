"""The real command, killed, starved of disk and interrupted."""

import random
import signal
import socket
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support.commands import COMMAND, serving
from tests.support.games import Match, events, lines
from tests.support.moving import export
from tests.support.servers import eventually
from tests.support.traffic import Player, playing, progress

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these need Linux's signals and limits")

KILLS = 4


def test_sigkill_at_random_moments_loses_nothing_and_shows_no_half_round(tmp_path):
    moments, players = random.Random(1), []
    for kills_left in range(KILLS, -1, -1):
        with serving(tmp_path) as server:
            players = players or [Player(server) for _ in range(4)]
            for player in players:
                player.assert_nothing_lost(server)
            if kills_left:
                with playing(players, server):
                    eventually(progress(players), 60)
                    time.sleep(moments.uniform(0, 0.3))
                    server.process.kill()
                continue
            for player in players:
                number = len(export(server, player.match.id)["publications"])
                eventually(lambda: list(tmp_path.glob(f"backups/*{player.match.id}/round-{number:02}-*")))  # noqa: B023


def test_a_full_disk_is_an_honest_error_and_the_game_goes_on_once_there_is_room(tmp_path):
    import resource

    with serving(tmp_path) as server:
        match = Match(server)
        match.place("red", soldier="a")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        for refused in (match.put("red", lines("red", soldier="b")), match.in_round("fight")):
            assert (refused.status_code, refused.json()["code"]) == (503, "disk_full")
            assert "nothing was saved" in refused.json()["detail"]
        assert match.state("red")["placements"] == lines("red", soldier="a")
        assert export(server, match.id)["sheets"]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        match.fight()
        assert match.publish().json()["owners"] == {"a": "red"}
        assert "Traceback" not in server.stop()


def test_ctrl_c_ends_it_cleanly_with_screens_connected(tmp_path):
    # Fewer open files than these screens need, unless the server raises its own limit.
    cramped = ["sh", "-c", 'ulimit -S -n 32 && exec "$@"', "sh", *COMMAND]
    with serving(tmp_path, command=cramped) as server, ExitStack() as screens:
        match = Match(server)
        streams = []
        for path in (f"{match.path}/events", f"/games/{match.id}/map?live=stream") * 10:
            streams.append(events(screens.enter_context(server.http.stream("GET", path))))
            next(streams[-1])
        stalled = screens.enter_context(socket.create_connection(("127.0.0.1", server.http.base_url.port)))
        stalled.sendall(b"POST /join HTTP/1.1\r\nHost: game.test\r\nContent-Length: 99\r\n\r\ntoken=")
        match.fight()
        match.publish()

        server.process.send_signal(signal.SIGINT)
        # A stream that had to be cut off would raise an error below.
        assert (server.process.wait(timeout=120), server.stop()) == (0, "")
        for stream in streams:
            list(stream)
