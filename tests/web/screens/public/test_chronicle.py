from itertools import pairwise

import pytest

from app.services.core.games import read_game
from app.services.desk.game_length import end_now
from app.services.desk.publishing import reopen
from app.services.views.audience.awards import Award, Feat
from app.services.views.audience.chronicle import read_chronicle
from app.web.screens.public._score_chart import BOTTOM, SYMBOL_ROOM, TOP, score_chart
from tests.support.games import Match, ok
from tests.support.shows import as_referee, correct


def chronicle(match):
    return read_chronicle(match.server.backend, match.id)


def page(match, language="en"):
    return ok(match.server.http.get(f"/games/{match.id}/chronicle", headers={"Accept-Language": language})).text


def four_rounds(server):
    match = Match(server, rules={"rounds": 4, "events": {}})
    # Blue's Mole takes c on foot, which is no tunnel. Red's digs to f.
    match.play(red={"soldier": "a", "mole": "f"}, blue={"soldier": "b", "mole": "c"})
    # Blue's digs to f, and keeps it to the end. Red beats off an attack on a.
    match.play(red={"boulder": "a"}, blue={"mole": "f", "soldier": "a"})
    # Five people in b: 7 + 2 against 2 + 2 + 3.
    match.play(red={"kamikaze": "b", "soldier": "b"}, blue={"soldier": "b", "soldier_2": "b", "commander": "b"})
    return match


def test_the_awards(server):
    match = four_rounds(server)
    assert chronicle(match).awards == ()
    match.play()
    assert chronicle(match).awards == (
        Award(Feat.BIGGEST_BATTLE, "b", 3, ("red", "blue"), size=5, weight=16),
        Award(Feat.BEST_TUNNEL, "f", 2, ("blue",), size=3, weight=1, player="blue/7"),
        # Blue held c just as long, but nobody attacked it.
        Award(Feat.LONGEST_HOLD, "a", 1, ("red",), size=4, weight=1),
    )
    assert "Blue\N{NO-BREAK SPACE}7 dug through in round 2, and the team kept the street for 3 rounds." in page(match)
    assert "se tu utkalo 5 hráčů" in page(match, "cs")
    assert page(match).count("data-fight=") == 4 + 2 + 1


def test_the_chapters_follow_corrections_and_a_publication_taken_back(server):
    match = four_rounds(server)
    assert [tuple(each.scores.values()) for each in chronicle(match).chapters] == [(2, 2), (3, 5), (5, 7)]
    reopen(as_referee(match), 3, "A mistake")
    assert [each.round for each in chronicle(match).chapters] == [1, 2]
    match.publish()
    correct(match, owners={"d": "red"}, scores={"red": 9, "blue": 7})
    for _ in range(2):
        third = chronicle(match).chapters[2]
        assert (third.owners, third.cut_off, third.scores["red"], third.is_corrected) == ({"d": "red"}, ("d",), 9, True)
        if not read_game(server.backend, match.id).is_finished:
            match.play()


def test_a_game_in_which_nothing_happened_still_has_its_pages(server):
    unplayed, idle = Match(server), Match(server, rules={"rounds": 1})
    assert "begins when the first round is published" in page(unplayed)
    end_now(as_referee(unplayed), "Rain")
    assert "ended before any round was published" in page(unplayed)
    idle.play()
    for match in (unplayed, idle):
        assert 'id="awards"' not in page(match)
        assert "Final standings" in ok(server.http.get(f"/games/{match.id}/map")).text
    assert server.http.get("/games/nothing/chronicle").status_code == 404


@pytest.mark.parametrize("scores", [[0] * 8, [-7, 3], [-3, -9], [250, 250, 249, 1], [10_000, 3]])
def test_the_chart_holds_every_score_and_keeps_level_teams_apart(scores):
    chart = score_chart([{f"t{index}": score for index, score in enumerate(scores)}] * 30)
    assert all(TOP <= y <= BOTTOM for line in chart.lines.values() for _, y in line)
    assert min(chart.scores) <= min(scores) <= max(scores) <= max(chart.scores)
    assert len(chart.scores) <= 9
    assert list(chart.rounds) == [5, 10, 15, 20, 25, 30]
    ends = sorted(chart.ends.values())
    assert TOP <= ends[0] <= ends[-1] <= BOTTOM
    assert all(lower - upper >= SYMBOL_ROOM - 0.001 for upper, lower in pairwise(ends))
