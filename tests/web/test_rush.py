"""Saves that arrive together share a commit, and still succeed or fail each by itself."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.refusals import StorageError
from app.web.http import rush
from app.web.screens.captain import planner
from tests.support.games import Match, lines
from tests.support.servers import eventually


@pytest.fixture
def commits(monkeypatch):
    """The games of each commit's saves, in order."""
    batches, commit = [], rush.in_one_commit

    def noting(backend, actions):
        batches.append([each.keywords["call"].game_id for each in actions])
        return commit(backend, actions)

    monkeypatch.setattr(rush, "in_one_commit", noting)
    return batches


def save(match, team, street):
    address, cookie = f"/games/{match.id}/teams/{team}/rounds/1/placements", {"Cookie": f"pass={match.tokens[team]}"}
    with match.server.client() as http:
        return http.put(address, json={"placements": lines(team, soldier=street)}, headers=cookie).status_code


def together(server, commits, saves):
    """The statuses of saves that all wait, in this order, behind one that cannot have the disk yet."""
    first, line = Match(server), server.backend.one(rush.WriteLine)
    with ThreadPoolExecutor(len(saves) + 1) as phones:
        with server.backend.database.writing():
            phones.submit(save, first, "red", "a")
            eventually(lambda: commits)
            answers = []
            for each in saves:
                answers.append(phones.submit(save, *each))
                eventually(lambda: sum(map(len, list(line._saves.values()))) == len(answers))
        return [each.result() for each in answers]


def streets(match, team):
    return [line["street"] for line in match.state(team)["placements"]]


def test_a_game_that_floods_is_ahead_of_another_by_one_save(server, commits):
    flooding, other = Match(server), Match(server)
    saves = [(flooding, "red", street) for street in "aba"] + [(other, "red", "nowhere"), (other, "blue", "b")]
    assert together(server, commits, saves) == [200, 200, 200, 422, 200]
    assert commits[1:] == [[flooding.id, other.id, flooding.id, other.id, flooding.id]]
    assert (streets(flooding, "red"), streets(other, "red"), streets(other, "blue")) == (["a"], [], ["b"])
    assert flooding.state("red")["version"] == 3


def test_a_save_that_crashes_after_its_write_is_undone_and_takes_no_other_with_it(server, commits, monkeypatch, caplog):
    match, receipt = Match(server), planner.receipt
    monkeypatch.setattr(
        planner, "receipt", lambda sheet, *rest: 1 / 0 if sheet.placements[0].team == "blue" else receipt(sheet, *rest)
    )
    assert together(server, commits, [(match, "red", "a"), (match, "blue", "b")]) == [200, 500]
    assert (streets(match, "red"), streets(match, "blue"), match.state("red")["version"]) == (["a"], [], 1)
    eventually(lambda: any(each.exc_info for each in caplog.records))
    caplog.clear()


def test_a_disk_that_fails_refuses_every_save_of_the_commit(server, commits, monkeypatch):
    match, receipt = Match(server), planner.receipt

    def failing_for_blue(sheet, *rest):
        if sheet.placements[0].team == "blue":
            raise StorageError("disk_full")
        return receipt(sheet, *rest)

    monkeypatch.setattr(planner, "receipt", failing_for_blue)
    assert together(server, commits, [(match, "red", "a"), (match, "blue", "b")]) == [503, 503]
    assert (streets(match, "red"), streets(match, "blue")) == ([], [])
    assert save(match, "red", "a") == 200
