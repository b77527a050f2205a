from concurrent.futures import ThreadPoolExecutor

import pytest

from app.services.game_files.exporting import every_game
from tests.support.games import bearer, new_game, ok
from tests.support.moving import another_server
from tests.support.servers import ORGANISER_KEY


def create(server, key):
    headers = bearer(ORGANISER_KEY) | {"Idempotency-Key": key}
    return ok(server.http.post("/api/v1/games", json=new_game(), headers=headers)).json()


@pytest.mark.database("postgresql")
def test_a_request_that_reaches_two_workers_at_once_makes_one_game(server, tmp_path, clock, database_url):
    with another_server(tmp_path / "twin", clock, database_url=database_url) as twin, ThreadPoolExecutor(6) as pool:
        first, *others = pool.map(lambda worker: create(worker, "tap"), [server, twin] * 3)
    assert others == [first] * 5
    assert len(every_game(server.backend)) == 1


def test_a_resend_after_a_restart_makes_no_game_but_a_new_request_does(server):
    first = create(server, "tap")
    server.stop()
    server.start()
    assert create(server, "tap") == first
    assert create(server, "another tap")["id"] != first["id"]
    assert len(every_game(server.backend)) == 2
