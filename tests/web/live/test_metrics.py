import json
import os
import sys
import threading
import time

from prometheus_client.parser import text_string_to_metric_families

from app.web.live import vitals
from tests.support.games import events, ok
from tests.support.moving import OWNER
from tests.support.servers import eventually


def scrape(server, worker=None):
    families = text_string_to_metric_families(ok(server.http.get("/metrics", headers=OWNER)).text)
    samples = (each for family in families for each in family.samples)
    own = (each for each in samples if each.labels["worker"] == str(worker or os.getpid()))
    return {each.name.removeprefix("street_capture_"): each.value for each in own}


def test_streams_and_an_update_that_is_held_up_show(match):
    server, is_free = match.server, threading.Event()
    assert scrape(server)["open_streams"] == 0
    assert sys.platform != "linux" or scrape(server)["process_resident_memory_bytes"] > 10**7
    with server.http.stream("GET", f"{match.path}/events") as response:
        stream = events(response)
        next(stream)
        assert scrape(server)["open_streams"] == 1
        server.app.state.site.broadcaster._turns.add(match.id, lambda: is_free.wait(60))
        try:
            match.place("red", soldier="a")
            eventually(lambda: scrape(server)["oldest_unsent_update_seconds"] > 0.4)
        finally:
            is_free.set()
        eventually(lambda: scrape(server)["oldest_unsent_update_seconds"] == 0)
        assert scrape(server)["oldest_unsent_update_max_seconds"] > 0.2
    eventually(lambda: scrape(server)["open_streams"] == 0)


def test_a_stalled_loop_still_shows_afterwards_and_is_then_forgotten(server, monkeypatch):
    @server.app.get("/stall")
    async def stall():
        time.sleep(0.6)

    ok(server.http.get("/stall"))
    worst = eventually(lambda: (lag := scrape(server)["event_loop_lag_max_seconds"]) > 0.45 and lag)
    monkeypatch.setattr(vitals, "WINDOW_SECONDS", 0.05)
    eventually(lambda: scrape(server)["event_loop_lag_max_seconds"] < worst)


def test_a_worker_that_has_fallen_silent_shows_as_lagging_and_later_goes(server, tmp_path):
    server.app.state.site.vitals._folder = tmp_path
    reading = {"worker": 7, "lag": 0, "worst_lag": 0, "unsent_age": 0, "worst_unsent_age": 0, "streams": 12}
    (tmp_path / "7.json").write_text(json.dumps(reading))
    os.utime(tmp_path / "7.json", (time.time() - 11,) * 2)
    seen = scrape(server, 7)
    assert (seen["open_streams"], seen["event_loop_lag_max_seconds"] >= 10) == (12, True)
    os.utime(tmp_path / "7.json", (time.time() - 61,) * 2)
    assert (scrape(server, 7), (tmp_path / "7.json").exists()) == ({}, False)
