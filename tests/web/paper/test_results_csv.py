import csv
from io import StringIO

import pytest

from app.services.desk.corrections import adjust_points
from app.web.paper.results_csv import as_text
from tests.support.games import Match, ok
from tests.support.paper import call_on, change_setup, organiser_client


def download(match):
    return ok(organiser_client(match.server).get(f"/organiser/games/{match.id}/results.csv"))


def test_results_open_in_czech_excel_with_shared_places_and_names_kept_as_text(server):
    rosters = [
        {"id": "green", "name": 'Žluťásci; "B"', "players": ["Káně"]},
        {"id": "red", "name": "=1+1", "players": ["Liška", "@Rys"]},
        {"id": "blue", "name": "1. oddíl", "players": ["007"]},
    ]
    match = Match(server, rosters=rosters, rules={"rounds": 2})
    match.play(red={"soldier": "a"}, blue={"soldier": "b"})
    match.play()
    response = download(match)
    assert response.headers["content-disposition"].startswith("attachment")
    assert response.content.decode().split("\r\n") == [
        "\ufeffMísto;Tým;Body;Ulice;1. kolo;2. kolo;Bonusy a tresty;Hráči",
        "1;'=1+1;4;1;1;3;0;Liška, '@Rys",
        "1;1. oddíl;4;1;1;3;0;'007",
        '3;"Žluťásci; ""B""";0;0;0;0;0;Káně',
        "",
    ]


def test_an_unfinished_game_gives_the_published_rounds_and_corrections_in_its_own_language(match):
    change_setup(match, options={"language": "en"})
    match.play(blue={"soldier": "a"})
    adjust_points(call_on(match), "red", -2, "Ran a red light")
    match.place("red", soldier="b")
    rows = list(csv.reader(StringIO(download(match).content.decode("utf-8-sig")), delimiter=";"))
    assert rows[0] == ["Place", "Team", "Points", "Streets", "Round 1", "Bonuses and penalties", "Players"]
    assert [row[:6] for row in rows[1:]] == [["1", "Blue", "1", "1", "1", "0"], ["2", "Red", "-2", "0", "0", "-2"]]


@pytest.mark.parametrize("name", ["=1+1", "+420", "-x", "@a", "＝1+1", " =A1", "1.2.", "3/4", "1E5", "12:30", "PRAVDA"])
def test_what_excel_would_work_out_or_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Liška", "5. oddíl", "Rychlé šípy 2", "A=B", "Eva", "Pravdaři"])
def test_ordinary_names_are_left_alone(name):
    assert as_text(name) == name
