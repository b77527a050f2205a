import json
import shutil
import threading

import pytest

from app.models.access import ORGANISER
from app.services.backups.places import SUBFOLDER
from app.services.core.games import Call
from app.services.game_files.reading import read_game_file
from app.services.organising.removal import delete_game
from app.store import backup_files
from tests.support.games import Match, ok
from tests.support.moving import another_server, match_of, organiser_client, send
from tests.support.servers import eventually

SECOND_FOLDER = "/organiser/backups/second-folder"


def backup_of(root, number):
    return eventually(lambda: next(root.glob(f"*/round-{number:02}-*.json"), None))


def alarm(server):
    return ok(organiser_client(server).get("/organiser/backups/failures")).text.strip()


@pytest.fixture
def stick(tmp_path, server):
    folder = tmp_path / "stick"
    folder.mkdir()
    ok(organiser_client(server).post(SECOND_FOLDER, data={"folder": f' "{folder}" '}))
    return folder


def test_each_publication_reaches_the_stick_and_outlives_the_laptop(match, stick, tmp_path):
    for number, street in enumerate("ab", 1):
        match.play(red={"soldier": street})
        for root in (match.server.settings.backup_dir, stick / SUBFOLDER):
            assert len(read_game_file(backup_of(root, number).read_bytes()).publications) == number
    [latest] = stick.glob("*/*/latest.json")
    with another_server(tmp_path / "borrowed", match.server.clock) as borrowed:
        ok(send(borrowed, latest.read_bytes()))
        assert match_of(borrowed, json.loads(latest.read_bytes())).state("red") == match.state("red")


@pytest.mark.database("sqlite")
def test_a_stuck_disk_does_not_hold_up_the_game(match, monkeypatch):
    is_stuck, is_free, write = threading.Event(), threading.Event(), backup_files.write

    def write_slowly(*arguments):
        is_stuck.set()
        is_free.wait(60)
        write(*arguments)

    monkeypatch.setattr(backup_files, "write", write_slowly)
    try:
        match.play(red={"soldier": "a"})
        assert is_stuck.wait(20)
        assert match.play(red={"soldier": "b"})["published"] == 2
    finally:
        is_free.set()
    backup_of(match.server.settings.backup_dir, 2)


def test_a_pulled_stick_is_reported_and_a_new_one_is_filled(match, stick):
    match.play(red={"soldier": "a"})
    backup_of(stick / SUBFOLDER, 1)
    stick.rename(stick.with_name("in a pocket"))
    eventually(lambda: "plug that in" in alarm(match.server))
    assert not stick.exists()
    stick.mkdir()
    backup_of(stick / SUBFOLDER, 1)
    eventually(lambda: alarm(match.server) == "")


@pytest.mark.database("sqlite")
def test_a_failed_backup_is_reported_and_made_up_for_after_a_restart(tmp_path, clock):
    (tmp_path / "backups").write_text("in the way")
    with another_server(tmp_path, clock) as server:
        Match(server).play(red={"soldier": "a"})
        eventually(lambda: "Backups are failing" in alarm(server))
        assert "not backed up" in organiser_client(server).get("/organiser/backups").text
    (tmp_path / "backups").unlink()
    with another_server(tmp_path, clock):
        backup_of(tmp_path / "backups", 1)


@pytest.mark.database("sqlite")
def test_a_bad_second_folder_is_refused_with_the_cause(server, tmp_path):
    (tmp_path / SUBFOLDER).write_text("in the way")
    causes = {
        "stick": "whole path",
        f"{tmp_path}/gone": "no folder",
        f"{tmp_path}\0": "no folder",
        tmp_path: "Cannot write",
    }
    for folder, words in causes.items():
        answer = organiser_client(server).post(SECOND_FOLDER, data={"folder": str(folder)})
        assert (answer.status_code, words in answer.json()["detail"]) == (422, True), folder


@pytest.mark.database("sqlite")
def test_a_second_folder_from_the_settings_wins(tmp_path, clock):
    with another_server(tmp_path / "data", clock, second_backup_dir=tmp_path) as server:
        Match(server).play(red={"soldier": "a"})
        backup_of(tmp_path / SUBFOLDER, 1)
        assert organiser_client(server).post(SECOND_FOLDER).status_code == 409


def test_deleting_a_game_leaves_no_name_on_any_disk(server, stick, tmp_path):
    doomed = Match(server, teams=("green", "pink"))
    doomed.play(green={"soldier": "a"})
    Match(server).play(red={"soldier": "a"})
    with server.backend.database.reading() as connection:
        snapshot = backup_files.snapshot(connection, server.settings.backup_dir, "old", 0)
    shutil.copy(snapshot, stick / SUBFOLDER)
    eventually(lambda: len(list(tmp_path.rglob("round-01-*.json"))) == 4)

    def files_with(name):
        return [path for path in tmp_path.rglob("*") if path.is_file() and name.encode() in path.read_bytes()]

    eventually(lambda: not list(tmp_path.rglob("*.part")))
    assert len(files_with("Vydra-green")) >= 6
    delete_game(Call(server.backend, doomed.id, ORGANISER, server.clock()))
    assert files_with("Vydra-green") == files_with(doomed.id) == []
    assert len(files_with("Vydra-red")) >= 6
    assert server.http.get(doomed.path).status_code == 404
