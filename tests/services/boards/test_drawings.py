import asyncio
import gc
import multiprocessing
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from sqlalchemy import func, select

from app.maps import drawing
from app.maps.board_file import parse_board
from app.maps.drawing import Commission, Drawing, NotAtHandError, draw, draw_anew, way_map
from app.maps.drawing.keeping import MEMORY, packed
from app.maps.drawing.schematic import with_geometry
from app.maps.editing.starting import from_board
from app.models.access import ORGANISER
from app.refusals import TooLargeError
from app.services.boards import drawing_ahead, drawings, library
from app.services.boards.workshop import Workshop
from app.services.core.games import Call, read_game
from app.services.organising.removal import delete_game
from app.store.drawings import DRAWINGS, PASSING_SECONDS
from app.web.screens.captain import _doorstep as doorstep
from tests.support.games import CASE_TOWN, Match
from tests.support.garbage import left_for_collection
from tests.support.loops import awaited
from tests.support.servers import Server, assert_stream_shows, eventually

SQLITE = pytest.mark.database("sqlite")
SAMPLE = Drawing('<svg class="map" viewBox="0 0 10 10" id="from-the-workshop"></svg>', ((1, "Úzká"),), None)


@pytest.fixture(autouse=True)
def as_in_earnest(monkeypatch):
    monkeypatch.setattr(Server, "draws_in_processes", True)


@pytest.fixture
def town(request, monkeypatch):
    """Small, but taken for one that is worth a process, and in nobody's memory."""
    monkeypatch.setattr(drawing, "MOST_SLIGHT_STREETS", 0)
    return {**CASE_TOWN, "name": request.node.name[-100:]}


class StandInWorkshop:
    def __init__(self):
        self.begun, self.dropped, self.failure, self.drawing = [], 0, None, SAMPLE
        self.may_finish = threading.Event()
        self.may_finish.set()

    async def run(self, _, commission):
        self.begun.append(commission.key)
        try:
            while not await asyncio.to_thread(self.may_finish.wait, 0.05):
                pass
        except asyncio.CancelledError:
            self.dropped += 1
            raise
        if self.failure:
            raise self.failure
        return packed(self.drawing)


@pytest.fixture
def workshop(monkeypatch):
    stand_in = StandInWorkshop()
    monkeypatch.setattr(Workshop, "run", lambda _, *job: stand_in.run(*job))
    return stand_in


def kept(server):
    with server.backend.database.reading() as connection:
        return connection.scalar(select(func.count()).where(DRAWINGS.c.content.is_not(None)))


def waiting(server):
    return sum(job.waiting for job in list(server.backend.one(drawings.Drawings)._jobs.values()))


def draw_all_ahead(server):
    async def everything():
        while await drawing_ahead.draw_next(server.backend):
            pass

    awaited(everything())


def delete(server, match):
    delete_game(Call(server.backend, match.id, ORGANISER, server.clock()))


@SQLITE
def test_a_process_draws_the_same_map_and_it_outlasts_a_restart(server, town, monkeypatch):
    board = parse_board(town)
    expected = draw_anew(board)
    monkeypatch.setattr(drawing, "draw_anew", None)
    address = f"/games/{Match(server, map=town).id}/map"
    before = server.http.get(address, timeout=60).text
    assert draw(board) == expected
    eventually(lambda: not multiprocessing.active_children())

    server.stop()
    MEMORY.forget(Commission(board).key)
    monkeypatch.setattr(Workshop, "run", None)
    assert server.start().http.get(address).text == before


@SQLITE
def test_many_screens_share_one_job_and_leave_the_threads_to_other_games(server, town, workshop):
    workshop.may_finish.clear()
    match, other = Match(server, map=town), Match(server)
    with ThreadPoolExecutor(45) as screens:
        pages = [screens.submit(server.http.get, f"/games/{match.id}/map", timeout=60) for _ in range(45)]
        eventually(lambda: waiting(server) == 45, seconds=30)
        other.place("red", soldier="a")
        assert server.http.get(f"/games/{other.id}/map?live=view").status_code == 200
        workshop.may_finish.set()
    assert all("from-the-workshop" in page.result().text for page in pages)
    assert len(workshop.begun) == 1


@SQLITE
def test_more_captains_than_threads_can_wait_to_join(server, town, workshop):
    workshop.drawing = draw_anew(parse_board(town))
    workshop.may_finish.clear()
    match = Match(server, map=town)
    joining = {"data": {"token": match.tokens["red"]}, "headers": {doorstep.HEADER: doorstep.holdings("en")["version"]}}
    with ThreadPoolExecutor(45) as phones:
        pages = [phones.submit(server.http.post, "/join", timeout=60, **joining) for _ in range(45)]
        eventually(lambda: waiting(server) == 45, seconds=30)
        workshop.may_finish.set()
    assert all("data-sketch" in page.result().text for page in pages)
    assert len(workshop.begun) == 1


@SQLITE
def test_a_person_is_told_of_a_long_wait_and_the_page_comes_back_by_itself(server, devices, town, workshop):
    workshop.may_finish.clear()
    workshop.drawing = draw_anew(parse_board(town))
    server.app.state.site.drawing_patience = 0.05
    page = devices.open(f"{server.url}/games/{Match(server, map=town).id}/map")
    page.get_by_role("heading", name="The map is being drawn").wait_for()
    workshop.may_finish.set()
    page.wait_for_selector(".theatre[data-scene] .map")


@SQLITE
def test_a_drawing_that_nobody_waits_for_is_dropped(server, town, workshop, monkeypatch):
    monkeypatch.setattr(drawings, "ABANDONED_AFTER_SECONDS", 0)
    workshop.may_finish.clear()
    address = f"/games/{Match(server, map=town).id}/map"
    while not workshop.begun:
        with pytest.raises(httpx.ReadTimeout):
            server.http.get(address, timeout=0.2)
    eventually(lambda: workshop.dropped == len(workshop.begun))
    workshop.may_finish.set()
    assert "from-the-workshop" in server.http.get(address).text


def test_saved_boards_are_drawn_ahead_and_go_with_their_last_user(server, town, workshop):
    first, second = Match(server, map=town), Match(server, map=town)
    board = library.add_board(server.backend, from_board(parse_board({**town, "credit": "Us"})), "")
    draw_all_ahead(server)
    assert (len(workshop.begun), kept(server)) == (2, 2), "for screens and for paper; the editor may still be open"
    server.clock.advance(drawing_ahead.PAUSE_SECONDS)
    draw_all_ahead(server)
    assert (len(workshop.begun), kept(server)) == (3, 3)

    library.delete_board(server.backend, board, "")
    delete(server, second)
    assert kept(server) == 2
    delete(server, first)
    assert kept(server) == 0


@SQLITE
def test_new_drawing_code_draws_anew_and_the_old_drawings_expire(server, town, workshop, monkeypatch):
    Match(server, map=town)
    draw_all_ahead(server)
    for module in (drawing, drawing_ahead):
        monkeypatch.setattr(module, "code_version", lambda: "next")
    draw_all_ahead(server)
    assert kept(server) == 4
    server.clock.advance(PASSING_SECONDS + 1)
    Match(server, map=town)
    draw_all_ahead(server)
    assert (len(workshop.begun), kept(server)) == (4, 2)


@SQLITE
def test_a_board_that_cannot_be_drawn_is_tried_once_ahead_and_then_refused_clearly(server, town, workshop):
    workshop.failure = TooLargeError("workshop_gave_up")
    match = Match(server, map=town)
    draw_all_ahead(server)
    assert len(workshop.begun) == 1
    assert server.http.get(f"/games/{match.id}/map").json()["code"] == "workshop_gave_up"


@pytest.mark.database("postgresql")
def test_two_workers_make_one_drawing(server, town, workshop, database_url, tmp_path):
    workshop.may_finish.clear()
    address = f"/games/{Match(server, map=town).id}/map"
    second = Server(tmp_path / "second", server.clock, database_url=database_url).start()
    try:
        with ThreadPoolExecutor(2) as screens:
            pages = [screens.submit(each.http.get, address) for each in (server, second)]
            eventually(lambda: workshop.begun and waiting(server) and waiting(second))
            workshop.may_finish.set()
        assert all("from-the-workshop" in page.result().text for page in pages)
    finally:
        second.stop()
    assert len(workshop.begun) == 1


@SQLITE
def test_a_players_stream_gets_a_large_schematic_from_the_workshop(server, town, workshop, monkeypatch):
    board = parse_board(town)
    workshop.drawing = draw_anew(board)
    monkeypatch.setattr(way_map, "MOST_STREETS_ARRANGED_HERE", 0)
    match = Match(server, map=town)
    match.place("red", soldier="a")
    phone, address = match.screen("red/1")
    with phone.stream("GET", f"{address}?live=stream") as stream:
        assert_stream_shows(stream.iter_lines(), "way-route")
    assert len(workshop.begun) == 1
    assert way_map._atlas(board).town == with_geometry(board)


@SQLITE
def test_a_board_and_its_drawing_leave_memory_with_their_last_game(server, town, workshop):
    workshop.drawing = Drawing(SAMPLE.svg.replace("workshop", "workshop-for-two"), (), None)
    first, second = Match(server, map=town), Match(server, map=town)
    draw_all_ahead(server)
    for match in (first, second):
        assert "workshop-for-two" in server.http.get(f"/games/{match.id}/map").text
    board = read_game(server.backend, second.id).town
    held = weakref.ref(board), weakref.ref(draw(board))
    del board

    def in_memory():
        gc.collect()
        return [each() is not None for each in held]

    delete(server, first)
    assert in_memory() == [True, True]
    delete(server, second)
    eventually(lambda: in_memory() == [False, False])


@SQLITE
def test_pages_that_waited_for_their_map_leave_no_garbage(server, town, workshop):
    with left_for_collection(NotAtHandError) as left:
        for number in range(5):
            match = Match(server, map=town | {"name": f"Undrawn {number}"})
            assert "from-the-workshop" in server.http.get(f"/games/{match.id}/map").text
    assert left == []
