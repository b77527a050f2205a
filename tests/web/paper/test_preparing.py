"""The day's plan, the parents' note, the half pages that teach a job, and the number of slips."""

import re

import pytest
from markupsafe import Markup

from app.models.access import Role
from app.services.access.links import issue
from app.services.access.typed_codes import display
from app.services.core.games import read_game
from app.services.desk.corrections import close_street
from tests.support.games import Match, ok
from tests.support.paper import call_on, change_setup, organiser_client
from tests.support.themes import put_theme, renaming_everything


def html_of(match, path=""):
    return ok(organiser_client(match.server).get(f"/organiser/games/{match.id}{path}")).text


def words_of(match, item):
    return Markup(html_of(match, f"/print/{item}").partition('<div class="sheets">')[2]).striptags()


def times_in(html):
    return " ".join(re.findall(r'data-stage="\w+">\s*<th scope="row">(.*?)</th>', html))


def test_the_day_follows_the_games_clock_on_the_checklist_on_paper_and_for_parents(server):
    timing = {"starts_at": "2030-05-19T15:00", "rules": {"rounds": 4}, "breaks": {"2": 2}, "round_seconds": 600}
    match = Match(server, start=False, language="en", organiser_phone="777 123 456", **timing)
    day = "14:00 14:25 14:35 14:50 15:00 15:10–15:20 15:24–15:44 15:50–16:00 16:04 16:14 16:34"
    assert times_in(html_of(match)) == times_in(html_of(match, "/print/day")) == day
    note = words_of(match, "parents")
    assert "19 May 2030, 14:25–16:34" in note and "777 123 456" in note
    assert read_game(server.backend, match.id).town.hub.name in note


def test_with_no_start_the_day_counts_from_it_and_parents_get_no_invented_time(server):
    match = Match(server, start=False, language="en", rules={"rounds": 2})
    assert times_in(html_of(match)) == "−1:00 −0:35 −0:25 −0:10 0:00 +0:15–0:30 +0:35 +0:45 +1:05"
    assert not re.search(r"\d:\d\d|1970", words_of(match, "parents"))


def test_the_packing_list_counts_this_game(server):
    rosters = [
        {"id": "red", "name": "Red", "players": ["A", "B", "C"], "deck": {"soldier": 5}},
        {"id": "blue", "name": "Blue", "players": ["D", "E"]},
    ]
    match = Match(server, start=False, rosters=rosters)
    issue(call_on(match), Role.MARSHAL, "Petr")
    counts = {key: int(count) for key, count in re.findall(r'data-thing="(\w+)"><b>(\d+)', html_of(match))}
    assert counts.items() >= {"maps": 5, "cards": 7, "slips": 50, "passes": 5, "phones": 3, "pins": 10}.items()


@pytest.mark.parametrize("is_checked", [False, True])
def test_parents_are_told_of_the_position_check_only_if_it_is_on(match, is_checked):
    change_setup(match, options={"language": "en", "position_check": is_checked})
    note = words_of(match, "parents")
    assert ("checks its position" in note, "No phone is asked" in note) == (is_checked, not is_checked)


def test_a_team_that_always_spreads_out_has_a_slip_for_every_squad_in_every_round(server):
    rosters = [
        {"id": "red", "name": "Red", "players": list("ABCDE"), "deck": {"mole": 5}},
        {"id": "blue", "name": "Blue", "players": ["F"]},
    ]
    match = Match(server, rosters=rosters, rules={"rounds": 5}, map=None, language="en")
    printed = words_of(match, "slips")
    board = read_game(server.backend, match.id).board
    streets = [street for street in board.streets if street not in board.teleports][:5]
    cards = ["mole", *(f"mole-{number}" for number in range(2, 6))]
    squads = 0
    for _ in range(5):
        lines = [{"player": f"red/{n + 1}", "card": cards[n], "street": streets[n]} for n in range(5)]
        reach = read_game(server.backend, match.id).reach("red")
        ok(match.put("red", [line for line in lines if not reach.why_not(line["card"], line["street"])]))
        match.play()
        squads = max(squads, len(read_game(server.backend, match.id).last.result.fights))
    assert squads == 5
    assert (printed.count("Red"), printed.count("Blue")) == (30, 6)


def test_slips_are_only_for_open_streets_and_rounds_to_come(server):
    match = Match(server, rules={"rounds": 7}, language="en")
    match.play()
    for street in read_game(server.backend, match.id).board.streets[2:]:
        close_street(call_on(match), street, "Roadworks")
    assert words_of(match, "slips").count("Red") == 6 * 2


def test_the_half_pages_follow_house_rules_and_a_renamed_theme_and_hold_no_code(server):
    match = Match(server, start=False, language="en")
    issue(call_on(match), Role.MARSHAL, "Petr")
    usual = ("joined to the hub", "Cut-off streets still score", "With no report", "picked: Hypnotist", "have 5 min")
    assert all(words in words_of(match, "passes") for words in usual)

    match = Match(server, start=False, language="en", report_seconds=180, rules={"cut_off_streets_score": False})
    change_setup(match, options={"only_confirmed_count": True})
    issue(call_on(match), Role.MARSHAL, "Petr")
    ok(put_theme(match, renaming_everything()))
    jobs = re.findall(r'<section class="job">.*?</ol>\s*</section>', html_of(match, "/print/passes"), re.DOTALL)
    captains, _, marshals = (Markup(job).striptags() for job in jobs)
    own = ("to the Rivendell", "score nothing", "Only a confirmed fellowship", "picked: Saruman", "have 3 min", "Hobit")
    assert [words for words in own if words not in captains] == []
    assert not [words for words in usual if words in captains]
    assert "Who is here?" in marshals and "Siege" in words_of(match, "day")
    assert not [each for each in read_game(server.backend, match.id).links if display(each.code) in "".join(jobs)]
