"""The figures of docs/reliability.md that fit no table of limits: least values, spans of time, and what is thinned.

How many backups stay, and for how many days, is tried in tests/services/backups/test_thinning.py.
"""

import asyncio
import json
import os
from types import SimpleNamespace

import pytest

from app.refusals import RefusalError
from app.services.access import guess_throttle, key_throttle
from app.store import backup_thinning, duels, guesses, saves_in_log
from app.web.http import heavy_work
from app.web.middleware import request_guard, uploads
from tests.support.commands import ROOT
from tests.support.loops import awaited

pytestmark = pytest.mark.database("sqlite")

SENTENCES = [
    f"a game's file of over {heavy_work.MOST_BYTES_READ_HERE / 1000:g} kB",
    f"grown by {uploads.STRIDE_BYTES / 1024:g} kB in {uploads.STRIDE_SECONDS:g} s",
    f"An organiser's body is over {request_guard.MAX_BODY / 2**20:g} MB",
    f"From a round's {saves_in_log.MAX_SAVES}th save on, the log keeps the first {saves_in_log.FIRST_SAVES} and the "
    f"latest {saves_in_log.LATEST_SAVES} to {saves_in_log.LATEST_SAVES + saves_in_log.THIN_EVERY - 1}.",
    f"kept over {saves_in_log.MAX_SAVES} saves",
    f"a captain's last {saves_in_log.MAX_KEYS:,} saves",
    f"at most its latest {duels.MAX_LOG_LINES:,} lines",
    f"Up to {guess_throttle.WRONG_GUESSES} in the last minute",
    f"under {guess_throttle.ALLOWANCE:,} in the last hour",
    f"After {key_throttle.WRONG_KEYS} different wrong keys in {key_throttle.WINDOW_SECONDS / 60:g} minutes",
    f"no key of under {key_throttle.UNGUESSABLE_LENGTH} characters",
    f"newest {backup_thinning.MAX_ROUND_FILES} and newest {backup_thinning.MAX_REPLACED_FILES}, "
    f"for {backup_thinning.MAX_DAYS} days",
    f"The {backup_thinning.MAX_SNAPSHOTS} of the highest versions",
]


def test_the_page_has_the_codes_figures():
    page = " ".join((ROOT / "docs/reliability.md").read_text("utf-8").split())
    assert [sentence for sentence in SENTENCES if sentence not in page] == []


@pytest.mark.parametrize(("size", "place"), [(300_000, "here"), (300_001, "apart")])
def test_what_is_read_in_another_process(server, monkeypatch, size, place):
    monkeypatch.setattr(heavy_work, "from_thread", SimpleNamespace(run=lambda *_: "apart"))
    request = SimpleNamespace(app=server.app)
    assert heavy_work.read_apart(request, lambda _: "here", bytes(size)) == place
    assert heavy_work.read_apart(request, lambda _: "here", b"packed", size) == place


@pytest.mark.parametrize(
    ("grown", "ends_at", "is_stalled"),
    [(32_767, 59, False), (32_767, 60, True), (32_768, 60, False), (32_768, 89, False), (32_768, 90, True)],
)
def test_a_body_that_grows_at_half_a_minute(monkeypatch, grown, ends_at, is_stalled):
    now = 0
    monkeypatch.setattr(uploads, "time", SimpleNamespace(monotonic=lambda: now))

    async def receive():
        await asyncio.sleep(0)
        return {"body": bytes(grown), "more_body": now < ends_at}

    upload = uploads.Upload(receive, uploads.Room(2**20))
    now = 30
    awaited(upload.receive())
    now = ends_at
    if is_stalled:
        with pytest.raises(RefusalError, match="upload_stalled"):
            awaited(upload.receive())
    else:
        assert not awaited(upload.receive())["more_body"]


@pytest.mark.parametrize(
    ("earlier", "answer"),
    [
        ({0: 9}, "code_wrong"),
        ({59: 10}, "too_many_guesses"),
        ({60: 10}, "code_wrong"),
        ({0: 10, 3599: 989}, "too_many_guesses"),
        ({0: 10, 3599: 990}, "codes_suspended"),
        ({0: 10, 3600: 990}, "too_many_guesses"),
    ],
)
def test_a_wrong_code_after_so_many_so_long_ago(server, earlier, answer):
    with server.backend.database.writing() as connection:
        for seconds, count in earlier.items():
            for _ in range(count):
                guesses.add(connection, "127.0.0.1", server.clock() - seconds)
    assert server.http.post("/join", data={"token": "22222222"}).json()["code"] == answer


@pytest.mark.parametrize(("seconds", "length", "is_shut_out"), [(299, 23, True), (300, 23, False), (299, 24, False)])
def test_which_keys_the_brake_shuts_out_and_for_how_long(seconds, length, is_shut_out):
    brake = key_throttle.KeyThrottle()
    for number in range(30):
        brake.note_wrong("127.0.0.1", str(number), 0)
    assert brake.shuts_out("127.0.0.1", "k" * length, seconds) == is_shut_out


@pytest.mark.parametrize(("seconds", "stays"), [(3600, True), (3601, False)])
def test_a_draft_stays_for_an_hour(tmp_path, monkeypatch, seconds, stays):
    (draft := tmp_path / ".0123abcd.part").touch()
    os.utime(draft, (1e9, 1e9))
    monkeypatch.setattr(backup_thinning, "time", SimpleNamespace(time=lambda: 1e9 + seconds))
    backup_thinning.remove_stale_drafts(tmp_path)
    assert draft.exists() == stays


def imported_saves(count):
    line = {"at": 0, "actor": "captain/red", "action": "placed"}
    return saves_in_log.thinned([line | {"details": {"round": 1}, "request_key": str(n)} for n in range(count)])


@pytest.mark.parametrize(("count", "kept"), [(30, range(30)), (31, [*range(5), *range(16, 31)])])
def test_which_saves_of_an_older_file_stay(count, kept):
    assert [int(line["request_key"]) for line in imported_saves(count) if line["action"] == "placed"] == list(kept)


@pytest.mark.parametrize(("left_out", "is_remembered"), [(10_000, True), (10_001, False)])
def test_the_key_of_the_first_save_that_was_left_out(left_out, is_remembered):
    details = json.dumps(imported_saves(5 + left_out + 15)[-1]["details"])
    assert [saves_in_log.is_remembered(details, key) for key in ("5", "6")] == [is_remembered, True]
