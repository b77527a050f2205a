"""The library and the editor over HTTP."""

import json
import multiprocessing
import re

import pytest

from app.maps.board_file import demo_board, read_board
from app.maps.editing.starting import from_board, from_import
from app.maps.importing import formats
from app.services.boards import library
from app.services.boards.workshop import Workshop
from tests.support.games import CASE_TOWN, Match, ok
from tests.support.servers import ORGANISER_KEY, eventually

BOARDS = "/organiser/boards"


@pytest.fixture
def http(server):
    with server.client(cookies={"organiser": ORGANISER_KEY}) as client:
        client.timeout = 120
        yield client


@pytest.fixture
def board(server, survey):
    return f"{BOARDS}/{library.add_board(server.backend, from_import(survey.imported()), '')}"


def edit(http, board, revision, kind, street=None, **fields):
    return http.post(f"{board}/edits", json={"revision": revision, "edit": {"kind": kind, "street": street, **fields}})


def names(http, board):
    return read_board(ok(http.get(f"{board}/download")).content).street_names


def test_an_import_sent_twice_adds_one_board(server, http, survey):
    answers = {"step": "import", "hub": "velke namesti", "longest": "", "name": "Lhota"}
    for _ in range(2):
        made = http.post(f"{BOARDS}/import", params=answers, content=survey.xml(), headers={"Idempotency-Key": "tap"})
    assert made.status_code == 201
    assert list(names(http, made.headers["location"])) == ["dlouha", "kratka", "pricna"]
    assert [listed.name for listed in library.list_boards(server.backend)] == ["Lhota"]


def test_a_refusal_comes_back_from_the_other_process_in_the_pages_words(http, survey):
    survey.way("Velké náměstí", (0, 5000), (0, 5060))
    shared = http.post(f"{BOARDS}/import?step=import&hub=Velké náměstí", content=survey.xml())
    assert (shared.status_code, shared.json()["code"]) == (422, "hub_shared")
    cut = http.post(f"{BOARDS}/import", content=survey.xml()[:-30], headers={"Accept-Language": "cs"})
    assert (cut.status_code, "poškozen" in cut.json()["detail"]) == (422, True)


def test_too_large_an_upload_is_refused_whether_or_not_it_says_so(http, monkeypatch):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 1000)
    for content in (bytes(2000), iter([bytes(900)] * 3)):
        assert http.post(f"{BOARDS}/import", content=content).json()["code"] == "map_too_large"


def test_a_downloaded_board_can_be_uploaded(http, board):
    downloaded = http.get(f"{board}/download")
    assert "Velk%C3%A9-n%C3%A1m%C4%9Bst%C3%AD.json" in downloaded.headers["content-disposition"]
    again = ok(http.post(f"{BOARDS}/import", content=downloaded.content)).headers["location"]
    assert again != board
    assert http.get(f"{again}/download").content == downloaded.content


def test_a_board_without_a_drawing_can_be_edited(server, http):
    town = read_board(json.dumps(CASE_TOWN).encode())
    board_id = library.add_board(server.backend, from_board(town), "")
    assert "this is a diagram" in ok(http.get(f"{BOARDS}/{board_id}")).text
    stored = library.load_board(server.backend, board_id)
    assert (stored.board, stored.is_to_scale) == (town.board, False)


def test_edits_are_undone_and_redone_and_a_stale_window_is_refused(http, board):
    ok(edit(http, board, 0, "rename", "dlouha", name="Nová"))
    assert edit(http, board, 0, "delete", "dlouha").json()["code"] == "board_changed"
    ok(http.post(f"{board}/undo", json={"revision": 1}))
    assert names(http, board)["dlouha"] == "Dlouhá"
    assert http.post(f"{board}/undo", json={"revision": 2}).json()["code"] == "no_step_there"
    ok(http.post(f"{board}/redo", json={"revision": 2}))
    assert names(http, board)["dlouha"] == "Nová"
    ok(http.post(f"{board}/undo", json={"revision": 3}))
    ok(edit(http, board, 4, "teleport", "kratka"))
    assert http.post(f"{board}/redo", json={"revision": 5}).json()["code"] == "no_step_there"


def test_checks_follow_the_edits_and_the_game(http, board):
    def codes(response):
        return re.findall(r'data-finding="(\w+)"', ok(response).text)

    assert codes(http.get(f"{board}/workbench?teams=2")) == []
    assert codes(http.get(f"{board}/workbench?teams=3&minutes=1")) == ["few_hub_streets", "far_spots"]
    assert codes(edit(http, board, 0, "in_play", "dlouha", on=False)) == ["unreachable", "few_hub_streets"]
    assert codes(edit(http, board, 1, "in_play", "kratka", on=False)) == ["no_hub_streets"]
    assert http.get(f"{board}/download").json()["code"] == "board_unfinished"
    assert "Unfinished" in http.get(BOARDS).text


def test_names_cannot_carry_script(http, board):
    script = "\"'><script>alert(1)</script>"
    for revision, (kind, street) in enumerate([("rename", "dlouha"), ("rename_hub", None), ("rename_board", None)]):
        ok(edit(http, board, revision, kind, street, name=script))
    for page in (BOARDS, board, f"{board}?street=dlouha", f"{board}/workbench?street=pricna", f"{board}/preview"):
        html = ok(http.get(page)).text
        assert "alert(1)" in html
        assert "<script>alert" not in html


def test_boards_are_their_organisers_alone(server, http, board):
    foreign = f"{BOARDS}/{library.add_board(server.backend, from_board(demo_board()), 'another')}"
    pages = [("GET", tail) for tail in ("", "/workbench", "/download", "/picture", "/preview")]
    for method, tail in [
        *pages,
        *(("POST", f"/{tail}") for tail in ("edits", "undo", "redo", "copy", "delete", "balance")),
    ]:
        body = {"revision": 0, "edit": {"kind": "rename_board", "name": "Mine"}} if method == "POST" else None
        assert http.request(method, foreign + tail, json=body).status_code == 404, tail
        assert server.http.request(method, board + tail, json=body).status_code == 401, tail
    assert server.http.post(f"{BOARDS}/import", content=b"{}").status_code == 401
    assert demo_board().name not in "".join(re.findall("<h2>(.*?)</h2>", http.get(BOARDS).text))


def test_a_copy_is_a_board_of_its_own(server, http, board):
    http.post(f"{board}/copy")
    http.post(f"{board}/delete")
    assert [listed.name for listed in library.list_boards(server.backend)] == ["Velké náměstí (2)"]
    assert http.get(board).status_code == 404


def test_a_game_goes_on_during_heavy_work_which_ends_when_nobody_waits(server, http):
    board_id = library.add_board(server.backend, from_board(demo_board()), "")
    match = Match(server)
    with http.stream("POST", f"{BOARDS}/{board_id}/balance?games=1000") as stream:
        lines = stream.iter_lines()
        assert "event: played" in lines
        assert len(multiprocessing.active_children()) == 1
        match.place("red", soldier=CASE_TOWN["hub"]["streets"][0])
    eventually(lambda: not server.backend.one(Workshop).running and not multiprocessing.active_children())


def test_work_that_is_killed_is_reported(server, http):
    board_id = library.add_board(server.backend, from_board(demo_board()), "")
    with http.stream("POST", f"{BOARDS}/{board_id}/balance?games=1000") as stream:
        lines = stream.iter_lines()
        assert "event: played" in lines
        multiprocessing.active_children()[0].kill()
        assert "event: refused" in lines
        assert "too much for the computer" in next(lines)
