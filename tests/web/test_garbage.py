"""The server collects old garbage seldom, so requests must leave none that only a collection frees."""

import gc
from contextlib import closing

import pytest
from starlette.requests import Request
from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from app.cli.memory import is_worth_collecting
from tests.support.games import events, ok
from tests.support.garbage import left_for_collection
from tests.support.servers import ORGANISER_KEY, eventually


def requests_in_memory():
    return {id(each) for each in gc.get_objects() if type(each) is RequestResponseCycle}


def test_saves_pages_and_streams_are_freed_as_they_end(match):
    gc.collect()
    before = requests_in_memory()
    gc.disable()
    try:
        phone, address = match.screen("red")
        with closing(phone):
            for _ in range(10):
                match.place("red", soldier="a")
                ok(phone.get(address))
                with phone.stream("GET", f"{address}?live=stream") as stream:
                    next(events(stream))
        # A connection that stays open keeps its last one, and so may an idle thread.
        eventually(lambda: len(requests_in_memory() - before) < 8)
    finally:
        gc.enable()


def test_an_organisers_pages_leave_no_garbage(server, match):
    with left_for_collection(Request) as left:
        for _ in range(10):
            ok(server.http.get(f"/organiser/games/{match.id}", headers={"Cookie": f"organiser={ORGANISER_KEY}"}))
    assert [request.url.path for request in left if match.id in request.url.path] == []


@pytest.mark.parametrize(
    ("growth", "busy", "expected"), [(1.1, 0, False), (1.3, 0, True), (2.9, 0.5, False), (3.1, 1, True)]
)
def test_a_busy_server_puts_a_full_collection_off_but_not_for_ever(growth, busy, expected):
    assert is_worth_collecting(growth, busy) is expected
