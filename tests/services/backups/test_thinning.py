import os
import time

import pytest

from app.services.backups import keeper
from app.services.backups.places import SUBFOLDER, stamp
from app.store import backup_files, backup_thinning
from tests.support.games import Match
from tests.support.moving import another_server
from tests.support.servers import SATURDAY, eventually

DAY = 24 * 3600


def put(folder, *names, age=0):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text("{}")
        os.utime(folder / name, (time.time() - age,) * 2)
    return set(names)


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def rounds(count, before=SATURDAY):
    return [f"round-{number % 7:02}-{stamp(before - number)}.json" for number in range(count)]


def snapshot(version, day):
    return f"before-migration-2030-01-{day:02}-120000-from-{version:04}.sqlite3"


@pytest.mark.parametrize("extra", [0, 1])
def test_the_newest_stay_and_so_does_all_that_is_not_ours(tmp_path, extra):
    replaced = [f"replaced-{stamp(SATURDAY - number)}.json" for number in range(5 + extra)]
    foreign = put(tmp_path, "latest.json", "notes.txt", "round-01-20000101-000000 (copy).json", "round-final.json")
    put(tmp_path, *rounds(20 + extra), *replaced)
    backup_thinning.thin_game(tmp_path, SATURDAY)
    assert names_in(tmp_path) == {*foreign, *rounds(20), *replaced[:5]}


def test_after_thirty_days_only_the_latest_stays_if_there_is_one(tmp_path):
    old = put(tmp_path, *rounds(1), f"replaced-{stamp(SATURDAY)}.json")
    backup_thinning.thin_game(tmp_path, SATURDAY + 400 * DAY)
    put(tmp_path, "latest.json", age=400 * DAY)
    backup_thinning.thin_game(tmp_path, SATURDAY + 30 * DAY)
    assert names_in(tmp_path) == {"latest.json", *old}
    backup_thinning.thin_game(tmp_path, SATURDAY + 30 * DAY + 1)
    assert names_in(tmp_path) == {"latest.json"}


def test_a_draft_that_is_being_written_survives_the_sweep(tmp_path, monkeypatch):
    folder, flush = tmp_path / "2030-05-18-abcdefghijkmnp", os.fsync
    put(folder, ".0123abcd.part", age=3601)
    others = put(folder, "film.part", ".notes.part", age=DAY) | put(folder, ".0123abce.part", age=3500)
    monkeypatch.setattr(os, "fsync", lambda file: (backup_thinning.remove_stale_drafts(tmp_path), flush(file)))
    backup_files.write(folder / "latest.json", b"whole")
    assert names_in(folder) == {"latest.json", *others}
    assert (folder / "latest.json").read_bytes() == b"whole"


def test_a_running_server_thins_both_folders_but_not_another_computers_games(tmp_path, clock):
    (tmp_path / "stick").mkdir()
    with another_server(tmp_path / "data", clock, second_backup_dir=tmp_path / "stick") as server:
        Match(server).play(red={"soldier": "a"})
        roots = (server.settings.backup_dir, tmp_path / "stick" / SUBFOLDER)
        folders = [eventually(lambda root=root: next(root.glob("*/round-01-*"), None)).parent for root in roots]
        newest = {snapshot(5, 2), snapshot(6, 3), snapshot(7, 1)}
        for root in roots:
            put(root, *newest, snapshot(4, 9), "my.sqlite3", ".0123abcd.part", ".0123abcd.part-journal", age=DAY)
            strangers = put(root / "2020-01-01-abcdefghijkmnp", "latest.json", *rounds(25, before=1e9))

        def is_thinned(root, folder):
            clock.advance(keeper.THIN_SECONDS)
            files = {path.name for path in root.iterdir() if path.is_file()}
            return names_in(folder) == {"latest.json"} and files == {*newest, "my.sqlite3"}

        clock.advance(31 * DAY)
        for root, folder in zip(roots, folders, strict=True):
            eventually(lambda root=root, folder=folder: is_thinned(root, folder))
            assert names_in(root / "2020-01-01-abcdefghijkmnp") == strangers
