"""Every test's server fails its test if it has used the database on the event loop."""

import pytest

from app.services.game_files.exporting import every_game
from tests.support.games import ok
from tests.support.moving import another_server


def test_a_route_that_waits_for_the_database_on_the_loop_is_caught(tmp_path, clock):
    with pytest.raises(AssertionError, match="in every_game"), another_server(tmp_path, clock) as server:

        @server.app.get("/blocking")
        async def blocking():
            return len(every_game(server.backend))

        ok(server.http.get("/blocking"))
