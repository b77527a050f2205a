import asyncio
import json
import threading
from contextlib import ExitStack
from itertools import islice

import pytest

from app.refusals import StorageError
from app.web.api import games
from app.web.live import streams, turns
from app.web.live.broadcast import AFTER_DEADLINE_SECONDS, Broadcaster, Feed, Frame
from tests.support.loops import awaited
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


DEADLINE = 1000


def rendered_after(*steps):
    """Games a, b and c each have a screen, and c's expires at the deadline. Gives the order of the last step's renderings.

    A step is a time and the games that change, with "." for the clock's tick and "+" for a second that passes.
    Nothing is rendered until it is over.
    """
    now, order, is_held, may_render = 0, [], threading.Event(), threading.Event()
    broadcaster = Broadcaster(lambda: now, lambda: (is_held.set(), may_render.wait()))

    def feed(subject):
        def render():
            order.append(subject)
            return Frame("", DEADLINE if subject == "c" and now < DEADLINE else None)

        return Feed(subject, "all", render, lambda text, _: text.encode())

    async def run():
        nonlocal now
        with ExitStack() as stack:
            topics = [stack.enter_context(broadcaster.listening(feed(each), lambda: None)) for each in "abc-"]
            for when, changes in [(0, ""), *steps]:
                if changes:
                    # One more game holds the only turn meanwhile.
                    is_held.clear()
                    broadcaster.refresh("-")
                    eventually(is_held.is_set)
                now = when
                order.clear()
                for each in changes:
                    if each == "+":
                        now += 1
                    elif each == ".":
                        broadcaster.refresh_expired()
                    else:
                        broadcaster.refresh(each)
                may_render.set()
                await asyncio.gather(*(each.refreshing for each in topics if each.refreshing))
                may_render.clear()

    awaited(run())
    broadcaster.stop_rendering()
    return "".join(order).strip("-")


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        pytest.param([(DEADLINE - 1, "abc")], "abc", id="before the deadline"),
        pytest.param([(DEADLINE, "ab.")], "cab", id="the view expires"),
        pytest.param([(DEADLINE - 1, "abc+.")], "cab", id="the view expires while it waits"),
        pytest.param([(DEADLINE - 2, "abc+.")], "abc", id="the view still holds while it waits"),
        pytest.param([(DEADLINE, "abc")], "cab", id="the round is sealed"),
        pytest.param([(DEADLINE, "."), (DEADLINE + 1, "abc")], "cab", id="the timekeeper publishes"),
        pytest.param([(DEADLINE, "."), (DEADLINE + AFTER_DEADLINE_SECONDS, "abc")], "abc", id="later"),
    ],
)
def test_what_the_clock_brings_is_rendered_before_other_games_changes(monkeypatch, steps, order):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 3600)
    assert rendered_after(*steps) == order
