"""What the sheets say. How they come out of a printer is in test_printouts.py."""

import re
from dataclasses import replace

import pytest
from markupsafe import Markup

from app.maps.board_file import demo_board
from app.models.setup import Card, Player, Tenure
from app.rules.house_rules import SWITCHES, Rules
from app.services.access.typed_codes import display
from app.services.core.games import read_game
from app.services.desk.corrections import adjust_points, close_street, set_owner
from app.services.desk.troop.people import move_player
from app.services.organising.rehearsal import rehearse
from app.services.views.paper import read_paper_view
from app.web.paper.map_frame import frame_for
from app.web.paper.typography import tie_short_words
from app.words.collation import alphabetical
from app.words.house_rules import HOUSE_RULES
from app.words.names import Names
from tests.support.games import Match, ok
from tests.support.paper import call_on, change_setup, organiser_client


def html_of(match, path, language="en"):
    return ok(organiser_client(match.server, language).get(f"/organiser/games/{match.id}/{path}")).text


def words_of(match, path):
    change_setup(match, options={"language": "en"})
    return Markup(html_of(match, path).partition('<div class="sheets">')[2].replace("</td>", " ")).striptags()


def fight_times(match):
    view = read_paper_view(match.server.backend, read_game(match.server.backend, match.id))
    return [each.fight_at and Names("en", "Europe/Prague").time(each.fight_at) for each in view.rounds]


@pytest.mark.parametrize("path", ["print", "print/kit", "print/passes", "diplomas", "results.csv"])
def test_only_the_organiser_may_print(match, path):
    captain, _ = match.screen("red")
    assert captain.get(f"/organiser/games/{match.id}/{path}").status_code == 401


def test_a_wrong_address_is_refused_plainly(match):
    client = organiser_client(match.server)
    assert client.get(f"/organiser/games/{match.id}/print/nothing").status_code == 404
    assert client.get(f"/organiser/games/{match.id}/diplomas?each=dog").status_code == 422


def test_the_sheets_are_in_the_games_language_and_the_buttons_in_the_browsers(match):
    czech_game = html_of(match, "print/rules", "en")
    assert "Pravidla hry" in czech_game and "Print 1 page" in czech_game
    change_setup(match, options={"language": "en"})
    english_game = html_of(match, "print/rules", "cs")
    assert "Rules of the game" in english_game and "Vytisknout 1 stranu" in english_game


@pytest.mark.parametrize("position", [True, False])
def test_the_rule_sheet_states_and_marks_each_house_rule_as_this_game_has_it(server, position):
    words = words_of(Match(server, rules=dict.fromkeys(SWITCHES, position)), "print/rules")
    assert set(HOUSE_RULES) == set(SWITCHES)
    for wording in HOUSE_RULES.values():
        assert (f"{wording.on}‡" in words, f"{wording.off}‡" in words) == (position, not position)


def test_the_rule_sheet_and_cards_have_this_games_points_and_special_rounds(server):
    events = {"2": "long_knives", "4": "long_knives", "9": "pearl_harbor"}
    match = Match(server, rules={"rounds": 5, "events": events, "points_per_street": 2}, round_seconds=600)
    rules, cards = words_of(match, "print/rules"), words_of(match, "print/cards")
    assert "scores 2 points for each street" in rules and "A round lasts 10 min" in rules
    assert "Round 2, 4: Night of the Long Knives" in rules
    assert "Long Knives" in cards and "Pearl Harbor" not in rules + cards


def test_cards_have_the_strengths_of_the_rulebook(match):
    faces = re.findall(r"([A-Z][a-z]+)#(\d) (\w)attack (\w)defence", words_of(match, "print/cards"))
    assert [" ".join(face) for face in faces[:8]] == [
        *("Soldier 1 2 2", "Soldier 2 2 2", "Kamikaze 1 7 0", "Commander 1 n n"),
        *("Boulder 1 0 7", "Loner 1 5 4", "Hypnotist 1 0 0", "Mole 1 1 0"),
    ]


def test_latecomers_get_a_card_and_a_number_and_leavers_only_a_diploma(match):
    match.play()
    red, blue = read_game(match.server.backend, match.id).teams
    players = (Player("red/1", "Odešlý", Tenure(until=2)), Player("red/2", "Pozdní", Tenure(since=3)))
    cards = (Card("mole", Tenure(until=2)), Card("loner-4", Tenure(since=3)))
    change_setup(match, teams=(replace(red, players=players, cards=cards), blue))
    kit = html_of(match, "print/kit")
    assert re.findall(r'data-card="red/(.*?)"', kit) == ["loner-4"]
    assert "Pozdní" in kit and "Odešlý" not in kit
    assert "Odešlý" in html_of(match, "diplomas")


def test_the_printed_times_are_those_at_which_the_fights_then_happen(server):
    match = Match(server, rules={"rounds": 4})
    change_setup(match, breaks={2: 2})
    for _ in range(4):
        assert fight_times(match) == ["14:15", "14:30", "15:15", "15:30"]
        match.reach_fight()
        assert fight_times(match) == ["14:15", "14:30", "15:15", "15:30"]
        match.publish()
    assert fight_times(match) == ["14:15", "14:30", "15:15", "15:30"]


def test_a_game_with_no_start_time_has_no_times(server):
    assert fight_times(Match(server, start=False)) == [None] * Rules().rounds


def test_the_ledger_carries_on_from_the_last_publication(match):
    match.play(red={"kamikaze": "a", "boulder": "a"})
    match.place("blue", soldier="b")
    street = read_game(match.server.backend, match.id).town.street_names["a"]
    expected = f"Red Points 1 Points in all 1 Resting Kamikaze #1 Boulder’s street {street} Sitting out Blue Points 0"
    assert expected in words_of(match, "print/ledger")
    owners = re.findall(r'<tr data-street="(\w+)">(.*?)</tr>', html_of(match, "print/ledger"), re.DOTALL)
    assert {street: found for street, row in owners if (found := re.findall('label="(.*?)"', row))} == {"a": ["Red"]}


def test_the_referees_corrections_are_on_paper(match):
    match.play(red={"soldier": "a"})
    adjust_points(call_on(match), "red", -3, "Ran a red light")
    set_owner(call_on(match), "a", "blue", "Wrong team")
    close_street(call_on(match), "b", "Roadworks")
    match.play()
    assert "Red Points 1 -3 0 Points in all -2 -2 " in words_of(match, "print/ledger")
    assert re.findall(r'class="owner.*?label="(.*?)"', html_of(match, "print/ledger")) == ["Blue", "Blue"]
    assert "Closed, do not enter: B." in words_of(match, "print/map")


def test_in_a_rehearsal_the_kit_is_still_the_real_games(server):
    match = Match(server, start=False, starts_at="2030-05-19T15:00", breaks={"2": 1})
    before = [words_of(match, path) for path in ("print/kit", "diplomas")]
    rehearse(call_on(match), ["red", "blue"], 60, auto_publish=False)
    match.play(red={"soldier": "a"})
    assert [words_of(match, path) for path in ("print/kit", "diplomas")] == before


def test_a_player_who_changed_team_gets_one_diploma_and_one_with_no_name_a_line_to_write_on(match):
    red, blue = read_game(match.server.backend, match.id).teams
    unnamed = Player("blue/1", "Stand-in", is_named=False)
    change_setup(match, teams=(red, replace(blue, players=(unnamed, *blue.players[1:]))))
    match.play()
    move_player(call_on(match), "red/1", "blue")
    words = words_of(match, "diplomas?each=player")
    assert words.count("Diploma") == 16 and re.findall(r"Bobr-red (\w+)", words) == ["Blue"]
    assert "Stand-in" not in words + words_of(match, "diplomas") + words_of(match, "print/passes")


def test_diplomas_are_blank_until_the_game_is_over_and_then_share_places(server):
    match = Match(server, teams=("green", "red", "blue"), rules={"rounds": 1})
    assert "1st" not in words_of(match, "diplomas")
    match.play(red={"soldier": "a"}, blue={"soldier": "b"})
    places = re.findall(r"(\d\w\w)place (\w+) .*? (\d) points", words_of(match, "diplomas"))
    assert places == [("1st", "Red", "3"), ("1st", "Blue", "3")]
    assert words_of(match, "diplomas").count("Diploma") == 3
    # The menu may be open before the ceremony, in view of the players.
    assert re.findall(r'data-team="(\w+)"|1st', html_of(match, "print")) == ["green", "green"]


def test_the_menu_shows_no_code_and_a_name_is_never_markup(server):
    match = Match(server, rosters=[{"id": id, "name": f"<i>{id}", "players": ["<i>x"]} for id in ("red", "blue")])
    menu = html_of(match, "print")
    assert not [each for each in read_game(server.backend, match.id).accesses if display(each.code) in menu]
    assert "<i>" not in menu + html_of(match, "print/kit") + html_of(match, "diplomas?each=player")


@pytest.mark.parametrize("address", [None, "http://localhost:8000", "http://127.0.0.1:8000"])
def test_no_qr_code_is_printed_for_an_address_that_will_not_hold(match, address):
    match.server.settings.public_url = address
    assert 'class="qr"' not in html_of(match, "print/passes")


def test_a_schematic_has_no_scale_and_no_north(match):
    words = words_of(match, "print/map")
    assert "A diagram" in words and "north" not in words
    assert frame_for(demo_board().model_copy(update={"schematic": True})).bar is None


def test_north_is_shown_only_where_it_is_known():
    assert frame_for(demo_board()).has_north
    assert not frame_for(demo_board().model_copy(update={"origin": None, "backdrop": None})).has_north


def test_czech_lines_do_not_end_in_one_letter_and_markup_is_left_alone():
    assert tie_short_words('<p class="b a c">V útoku i v obraně, má n bodů</p>') == (
        '<p class="b a c">V\xa0útoku i\xa0v\xa0obraně, má n bodů</p>'
    )


def test_streets_are_listed_in_czech_order():
    names = ["Cihlářská", "Čechova", "Husova", "Chelčického", "Úzká", "Václavská", "Zelená", "Žižkova"]
    assert sorted(set(names), key=alphabetical) == names
