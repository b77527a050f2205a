import json
from itertools import islice

import pytest

from app.refusals import StorageError
from app.web.api import games
from app.web.live import streams
from tests.support.servers import eventually


@pytest.mark.parametrize("fault", [RuntimeError("a passing fault"), StorageError("storage_failed", cause="busy")])
def test_a_view_that_fails_is_silent_and_then_catches_up_with_no_further_change(match, monkeypatch, caplog, fault):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.02)
    read, failures = games.read_game, []

    def failing_thrice(*arguments):
        if len(failures) < 3:
            failures.append(fault)
            raise fault
        return read(*arguments)

    match.fight()
    with match.server.client() as http, http.stream("GET", f"{match.path}/events") as stream:
        lines = stream.iter_lines()
        eventually(lambda: next(lines) == ": ping")
        monkeypatch.setattr(games, "read_game", failing_thrice)
        match.publish()
        beats_while_failing = []
        for line in islice(lines, 500):
            if line.startswith("data:"):
                break
            beats_while_failing += [line] * (line == ": ping" and len(failures) >= 2)
            assert len(beats_while_failing) < 3, "the stream still looks live"
        else:
            pytest.fail("the view never came")
        assert json.loads(line.removeprefix("data:"))["published"] == 1
        eventually(lambda: next(lines) == ": ping")
    assert len([each for each in caplog.records if each.exc_info]) == isinstance(fault, RuntimeError)
    caplog.clear()
