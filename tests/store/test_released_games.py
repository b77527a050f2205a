"""A database and files that commit 067cf8b wrote in mid-game are played on to the end.

That commit played them on in the same way, and `as_the_release_saw_it.json` has what it got. Never regenerate them.
"""

import json
import shutil

import pytest

from app.maps.board_file import read_board
from app.services.boards.library import list_boards, load_board
from app.services.duel.deck_file import read_deck
from app.store.database import FILE_NAME
from tests.support.duels import Player, play_on
from tests.support.games import CASE_TOWN, Match, ok
from tests.support.moving import FIXTURES, another_server, match_of, pages_of, send

RELEASED = FIXTURES / "067cf8b"
SEEN = json.loads((RELEASED / "as_the_release_saw_it.json").read_text("utf-8"))


def file_of(name):
    return json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


def standing(match):
    state = match.state("referee")
    return {key: state[key] for key in ("scores", "owners", "published")}


def assert_plays_on(server, name):
    match, seen = match_of(server, file_of(name)), SEEN["games"][name]
    assert standing(match) == seen["opened"]
    assert match.state()["scores"] == seen["public_scores"]
    assert max(pages_of(match).values()) < 500
    if name == "ended":
        ok(match.post("/carry-on"))
    while (phase := match.state()["phase"]) != "finished":
        if phase == "planning":
            match.place("red", soldier="c")
            match.place("blue", loner="a")
            match.fight()
        match.publish()
    assert standing(match) == seen["played_on"]


@pytest.mark.parametrize("name", SEEN["games"])
def test_a_games_file(server, name):
    server.clock.set(SEEN["now"])
    ok(send(server, file_of(name)))
    assert_plays_on(server, name)


def test_the_database(tmp_path, clock):
    clock.set(SEEN["now"])
    shutil.copy(RELEASED / "database.sqlite3", tmp_path / FILE_NAME)
    with another_server(tmp_path, clock) as server:
        for name in SEEN["games"]:
            assert_plays_on(server, name)
        players = [Player(server, SEEN["duel"]["path"]) for _ in SEEN["duel"]["phones"]]
        for player, secret in zip(players, SEEN["duel"]["phones"], strict=True):
            player.http.cookies = {"duellist": secret}
        assert repr(play_on(players).ending) == SEEN["duel"]["ending"]
        [board] = list_boards(server.backend)
        assert load_board(server.backend, board.id).board == read_board((RELEASED / "board.json").read_bytes()).board


@pytest.mark.database("sqlite")
def test_a_boards_file(server):
    assert len(file_of("board")["streets"]) == len(CASE_TOWN["streets"])
    assert Match(server, map=file_of("board")).play(red={"soldier": "a"})["owners"] == {"a": "red"}


def test_a_decks_file():
    assert len(read_deck((RELEASED / "deck.json").read_text("utf-8")).territories) == 16
