from dataclasses import replace

import pytest

from app.refusals import ConflictError, StorageError
from app.services.core.games import read_game
from app.services.core.write_path import Change, Write, write, write_all
from app.store import log
from app.store.games import GameShelf


class Watched:
    """One game, and what its listeners were told."""

    def __init__(self, backend, game_id):
        self.backend, self.id, self.shelf, self.told = backend, game_id, backend.one(GameShelf), []

    def write(self, decide, key=None):
        with self.backend.notifier.listening(self.told.append):
            return write(self.backend, self.shelf, self.id, "organiser", decide, key)

    @property
    def name(self):
        return read_game(self.backend, self.id).setup.name


@pytest.fixture
def watched(server, match):
    return Watched(server.backend, match.id)


def renaming(letter, refusal=None):
    def decide(game, now):
        return Change(
            replace(game, setup=replace(game.setup, name=game.setup.name + letter)), "set_up", refusal=refusal
        )

    return decide


def test_with_nothing_to_do_nothing_is_stored_and_the_key_is_not_used_up(watched):
    before = read_game(watched.backend, watched.id)
    assert watched.write(lambda game, now: None, "tap") == before
    assert watched.write(renaming("a"), "tap").setup.name == "Saturdaya"


def test_a_refusal_may_leave_a_trace_and_does_not_use_its_key_up(watched):
    with pytest.raises(ConflictError):
        watched.write(renaming("a", ConflictError("game_over")), "tap")
    assert (watched.name, watched.id in watched.told) == ("Saturdaya", True)
    assert watched.write(renaming("b"), "tap").setup.name == "Saturdayab"


def test_a_change_whose_log_entry_cannot_be_stored_never_happened(watched, monkeypatch):
    def full(*_):
        raise StorageError("disk_full")

    writes = [Write(watched.shelf, watched.id, "organiser", renaming(letter)) for letter in "ab"]
    with monkeypatch.context() as patch:
        patch.setattr(log, "append", full)
        write_all(watched.backend, writes)
    assert [each.error.code for each in writes] == ["disk_full", "disk_full"]
    assert watched.name == "Saturday"
