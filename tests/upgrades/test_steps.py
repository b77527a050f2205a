import json
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from pydantic import ValidationError
from sqlalchemy import text

from app.refusals import ConflictError
from app.store.documents import Stored
from app.upgrades import Family
from tests.support.games import Match
from tests.support.moving import another_server


@dataclass(frozen=True)
class Renamed:
    title: str = "untitled"


def renaming(old, new):
    return SimpleNamespace(note=lambda document: document.update({new: document.pop(old)}))


@pytest.fixture
def stored():
    family = Family("duel")
    family.steps, family.version = [renaming("label", "name"), renaming("name", "title")], 3
    return Stored(family, "note", Renamed)


@pytest.mark.parametrize("row", [{"label": "x"}, {"schema": 2, "name": "x"}, {"schema": 3, "title": "x"}])
def test_a_document_takes_the_steps_after_its_own_version(stored, row):
    assert stored.load(json.dumps(row)) == Renamed("x")


def test_what_is_written_is_stamped_and_reads_back(stored):
    assert json.loads(stored.dump(Renamed("x"))) == {"schema": 3, "title": "x"}
    assert stored.load(stored.dump(Renamed("x"))) == Renamed("x")


def test_a_renamed_field_does_not_fall_back_to_its_default(stored):
    with pytest.raises(ValidationError):
        stored.load('{"schema":3,"name":"x"}')


def test_a_newer_document_is_refused(stored):
    with pytest.raises(ConflictError, match="stored_too_new"):
        stored.load('{"schema":4,"title":"x"}')


def test_a_rehearsals_real_game_takes_the_steps_too():
    family = Family("duel")
    family.steps = [
        SimpleNamespace(play=lambda play: play.update(seen=True), setup=lambda setup: setup.update(seen=True))
    ]
    setup = {"rehearsal": {"setup": {}, "play": {}}}
    family.upgrade("setup", setup, 1)
    assert setup == {"seen": True, "rehearsal": {"setup": {"seen": True}, "play": {"seen": True}}}


def test_a_game_of_a_newer_release_is_refused_in_words_and_the_others_go_on(tmp_path, clock):
    with another_server(tmp_path, clock) as server:
        match, other = Match(server), Match(server)
        with server.backend.database.writing() as connection:
            newer = text("UPDATE game SET revision = revision + 1, play = :play WHERE id = :id")
            connection.execute(newer, {"play": '{"schema":999,"clock":{}}', "id": match.id})
        answer = match.request("GET", "", "referee")
        assert (answer.status_code, answer.json()["code"]) == (409, "stored_too_new")
        assert "newer release" in answer.text
        assert other.play(red={"soldier": "a"})["scores"] == {"red": 1, "blue": 0}
