"""Writes that wait for SQLite's one writer share a commit, and must not feel it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from app.refusals import ConflictError
from app.services.core.games import read_game
from app.services.core.shared_commits import Convoy
from app.services.core.write_path import Change, Write, write_all
from app.store.games import GameShelf
from tests.support.servers import eventually


def renaming(server, match, letter, key=None, fault=None):
    def decide(game, now):
        if fault:
            raise fault
        return Change(replace(game, setup=replace(game.setup, name=game.setup.name + letter)), "set_up")

    return Write(server.backend.one(GameShelf), match.id, "organiser", decide, key)


@pytest.mark.parametrize("fault", [ConflictError("game_over"), ZeroDivisionError()])
def test_each_sees_the_one_before_and_fails_alone(server, match, fault):
    writes = [renaming(server, match, *each) for each in (("a", "tap"), ("b", None, fault), ("c",), ("d", "tap"))]
    write_all(server.backend, writes)
    assert [each.error for each in writes] == [None, fault, None, None]
    assert read_game(server.backend, match.id).setup.name == "Saturdayac"
    with server.backend.database.reading() as connection:
        assert GameShelf().load(connection, match.id) == read_game(server.backend, match.id)


def test_all_who_wait_go_in_one_convoy():
    convoy, trips, go_on = Convoy(), [], threading.Event()

    def drive(batch):
        trips.append(sorted(batch))
        go_on.wait()

    with ThreadPoolExecutor(6) as pool:
        pool.submit(convoy.carry, [0], drive)
        eventually(lambda: trips)
        for number in range(1, 6):
            pool.submit(convoy.carry, [number], drive)
        eventually(lambda: len(convoy._waiting) == 5)
        go_on.set()
    assert trips == [[0], [1, 2, 3, 4, 5]]
