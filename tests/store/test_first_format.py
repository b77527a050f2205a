"""What the first release wrote must open whole in every later one. Never regenerate these fixtures."""

import shutil

import pytest

from app.services.access.organisers import list_organisers
from app.services.boards.library import list_boards, load_board
from app.store import duels
from app.store.database import FILE_NAME
from tests.support.games import CASE_TOWN, ok
from tests.support.moving import FIXTURES, another_server, export, fixture_file, match_of, pages_of, send


def assert_contains(new, old, place="file"):
    """A later format may add keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_contains(new[key], value, f"{place}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), place
        # Sets are written in no particular order.
        are_names = all(isinstance(each, str) for each in old)
        for index, pair in enumerate(zip(*(map(sorted, (new, old)) if are_names else (new, old)), strict=True)):
            assert_contains(*pair, f"{place}[{index}]")
    else:
        assert new == old, place


def assert_opens_whole(server, file):
    found = export(server, file["id"])
    assert_contains(found | {"log": found["log"][: len(file["log"])], "format": 1}, file)
    match = match_of(server, file)
    statuses = pages_of(match)
    assert max(statuses.values()) < 500
    assert {statuses[f"/games/{{game_id}}/{page}"] for page in ("map", "desk", "teams/{team_id}")} == {200}
    assert match.state()["scores"] == {"red": 3, "blue": 3}
    assert ok(match.publish()).json()["scores"] == {"red": 4, "blue": 4}


def test_the_first_export(server):
    file = fixture_file()
    server.clock.set(file["exported_at"])
    ok(send(server, file))
    assert_opens_whole(server, file)


@pytest.mark.database("sqlite")
def test_the_first_database(tmp_path, clock):
    file = fixture_file()
    clock.set(file["exported_at"])
    shutil.copy(FIXTURES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with another_server(tmp_path, clock) as server:
        assert_opens_whole(server, file)
        assert [holder.name for holder in list_organisers(server.backend)] == ["3. oddíl"]
        [board] = list_boards(server.backend)
        assert len(load_board(server.backend, board.id).streets) == len(CASE_TOWN["streets"])
        with server.backend.database.reading() as connection:
            assert len(duels.liveliest_first(connection)) == 1
