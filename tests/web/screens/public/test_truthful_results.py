"""The reveal, the chronicle and the CSV after corrections and early ends."""

import csv
from io import StringIO

import pytest

from app.services.core.games import read_game
from app.services.desk.corrections import adjust_points, close_street, revert, set_owner
from app.services.desk.game_length import carry_on, end_now
from app.services.desk.publishing import reopen
from app.services.views.audience.awards import Feat
from app.services.views.audience.chronicle import read_chronicle
from app.services.views.audience.rulings import Rulings
from tests.support.games import Match, ok
from tests.support.paper import organiser_client
from tests.support.shows import as_referee, with_options


def chapters(match):
    return read_chronicle(match.server.backend, match.id).chapters


def public_page(match, name, language="en"):
    return ok(match.server.http.get(f"/games/{match.id}/{name}", headers={"Accept-Language": language})).text


def results(match):
    text = ok(organiser_client(match.server).get(f"/organiser/games/{match.id}/results.csv")).content
    return {row["Tým"]: row for row in csv.DictReader(StringIO(text.decode("utf-8-sig")), delimiter=";")}


@pytest.mark.parametrize(
    ("streets", "penalty", "title"),
    [
        ({}, 0, "No winner this time"),
        ({}, -2, "No winner this time"),
        ({"red": "a", "blue": "b"}, 0, "A draw!"),
        ({"red": "a", "blue": "b"}, -1, "Victory!"),
    ],
)
def test_only_a_team_that_scored_and_beat_another_is_a_victor(server, streets, penalty, title):
    match = Match(server, rules={"rounds": 1})
    match.play(**{team: {"soldier": street} for team, street in streets.items()})
    if penalty:
        adjust_points(as_referee(match), "blue", penalty, "Ran a red light")
    for name in ("map", "chronicle"):
        page = public_page(match, name)
        assert [each for each in ("No winner this time", "A draw!", "Victory!") if each in page] == [title]


def test_the_chronicle_tells_what_stands_after_corrections_and_not_why(server):
    match = Match(server, rules={"rounds": 3, "events": {}})
    referee = as_referee(match)
    adjust_points(referee, "blue", -1, "Bobr was rude")
    match.play(red={"soldier": "a", "mole": "f"}, blue={"soldier": "b"})
    set_owner(referee, "a", "blue", "Bobr was late")
    close_street(referee, "f", "Roadworks")
    match.play()
    adjust_points(referee, "red", 5, "A slip of the finger")
    revert(referee, len(read_game(server.backend, match.id).play.corrections), "Undone")
    match.play()

    first, second, _ = chapters(match)
    assert [(each.street, each.team) for each in first.captures] == [("b", "blue"), ("f", "red")]
    assert first.rulings == Rulings(owners={"a": "blue"}, points={"blue": -1}, closed=("f",))
    assert (second.rulings, second.is_corrected) == (Rulings(), False)
    page = public_page(match, "chronicle")
    for told in ("Owner of A: Blue", "Blue: \N{MINUS SIGN}1 point", "Closed: F"):
        assert told in page
    assert page.count("The referees changed this result. Owner: Blue") == 1
    assert "Bobr" not in page


def test_a_capture_that_was_overruled_is_no_attack_withstood(server):
    match = Match(server, rules={"rounds": 2, "events": {}})
    match.play(red={"soldier": "a"})
    match.play(blue={"soldier": "a"})
    set_owner(as_referee(match), "a", "red", "Blue was not there")
    [hold] = [each for each in read_chronicle(server.backend, match.id).awards if each.feat is Feat.LONGEST_HOLD]
    assert (hold.teams, hold.size, hold.weight) == (("red",), 2, 0)


def test_an_early_ends_top_up_is_the_last_rounds_points_and_no_correction(match):
    def reds():
        return [
            value for key, value in results(match)["Red"].items() if key == "Body" or key.endswith(("kolo", "tresty"))
        ]

    match.play(red={"soldier": "a"})
    match.play(red={"soldier": "b"})
    end_now(as_referee(match), "Rain")
    assert reds() == ["7", "1", "6", "0"]
    assert [each.is_corrected for each in chapters(match)] == [False, False]
    adjust_points(as_referee(match), "red", -2, "Litter")
    assert (reds(), chapters(match)[1].rulings.points) == (["5", "1", "6", "-2"], {"red": -2})
    carry_on(as_referee(match))
    assert reds() == ["1", "1", "2", "-2"]


def test_a_hidden_rounds_penalty_stays_out_of_the_chronicle(match):
    with_options(match, hide_scores_from=1).play(red={"soldier": "a"})
    before = public_page(match, "chronicle")
    adjust_points(as_referee(match), "red", -7, "Litter")
    assert chapters(match)[0].rulings == Rulings()
    assert public_page(match, "chronicle") == before


def test_a_penalty_and_a_top_up_are_told_once_after_the_last_round_is_taken_back_and_published_again(match):
    match.play(red={"soldier": "a"})
    match.play(red={"soldier": "b"})
    adjust_points(as_referee(match), "red", -2, "Litter")
    end_now(as_referee(match), "Rain")
    reopen(as_referee(match), 2, "A second look")
    assert [each.rulings for each in chapters(match)] == [Rulings(points={"red": -2})]
    match.publish()
    assert [each.rulings.points for each in chapters(match)] == [{"red": -2}, {}]
    assert [results(match)["Red"][key] for key in ("Body", "1. kolo", "2. kolo", "Bonusy a tresty")] == [
        "5",
        "1",
        "6",
        "-2",
    ]
