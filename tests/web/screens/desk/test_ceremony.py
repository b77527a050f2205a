from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.games import ok
from tests.support.shows import hidden_ending, with_options


def step(match, number, by="referee"):
    return match.post(f"/ceremony/steps/{number}", by)


def revealed(response):
    return [(each["place"], each["team"], each["score"]) for each in ok(response).json()["revealed"]]


def test_places_come_from_last_to_first_and_a_shared_one_at_once(server):
    match = hidden_ending(server)
    assert revealed(step(match, 1)) == [(4, "yellow", 0)]
    assert revealed(step(match, 2)) == [(2, "red", 4), (2, "blue", 4), (4, "yellow", 0)]
    assert match.state()["scores"] is None
    last = step(match, 3)
    assert revealed(last)[0] == (1, "green", 7)
    assert last.json()["next_step"] is None
    assert match.state()["scores"] == {"red": 4, "blue": 4, "green": 7, "yellow": 0}
    assert step(match, 3).status_code == 200
    assert step(match, 4).status_code == 409


def test_many_taps_on_one_step_reveal_one_place(server):
    match = hidden_ending(server)
    with ThreadPoolExecutor(6) as referees:
        answers = list(referees.map(lambda _: step(match, 1), range(6)))
    assert [revealed(answer) for answer in answers] == [[(4, "yellow", 0)]] * 6


@pytest.mark.parametrize("number", [-1, 0, 2, 10**30])
def test_no_step_can_be_skipped(server, number):
    match = hidden_ending(server)
    refused = step(match, number)
    assert refused.status_code == 409
    assert "step 1 comes next" in refused.text
    assert len(revealed(step(match, 1))) == 1


def test_only_a_referee_reveals_and_only_after_the_game(server, match):
    assert "only after the last round" in step(with_options(match, hide_scores_from=1), 1).text
    ended = hidden_ending(server)
    assert [step(ended, 1, by).status_code for by in (None, "red")] == [401, 403]
    page = f"/games/{ended.id}/desk/ceremony"
    assert [server.http.get(page).status_code, server.http.post(f"{page}/steps/1").status_code] == [401, 401]


def test_a_game_with_open_scores_has_nothing_to_reveal(server):
    match = with_options(hidden_ending(server), hide_scores_from=None)
    assert "nothing to reveal" in step(match, 1).text
    referee, desk = match.screen("referee")
    assert "does not hide its scores" in referee.get(f"{desk}/ceremony").text
