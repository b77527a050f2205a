"""A captain's practice against bots."""

import base64
import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from app.services.core.games import read_game
from app.services.practice.progress import Progress
from tests.guards.test_access import everything_stored
from tests.support.devices import assert_accessible, overflows_sideways, snap
from tests.support.games import NICKNAMES, Match, lines, ok
from tests.support.pages import Captain, wait_for
from tests.support.paper import organiser_client
from tests.support.themes import put_theme, renaming_everything


class Pupil:
    def __init__(self, match):
        self.http, self.home = match.screen("red")
        self.http.headers["Accept-Language"] = "en"
        self.path = f"/games/{match.id}/teams/red/practice"

    def page(self):
        return ok(self.http.get(self.path)).text

    def data(self, name="plan-data"):
        return json.loads(unescape(re.search(f"id=\"{name}\" hidden data-json='(.*?)'", self.page())[1]))

    def save(self, number, placements):
        return self.http.put(f"{self.path}/rounds/{number}/placements", json={"placements": placements})

    def post(self, number, action, **form):
        return self.http.post(f"{self.path}/rounds/{number}/{action}", data=form)

    def play(self, number, placements):
        ok(self.save(number, placements))
        for action in ("fight", "report", "publish"):
            ok(self.post(number, action))


@pytest.fixture
def waiting(server):
    return Match(server, start=False)


def test_it_stores_nothing_but_one_tick_at_its_end_and_its_cookie_stays_at_its_own_address(server, waiting):
    pupil, organiser = Pupil(waiting), organiser_client(server)
    stored, real = everything_stored(server), read_game(server.backend, waiting.id)
    for number in (1, 2):
        pupil.play(number, lines("red", soldier="a"))
    assert everything_stored(server) == stored
    assert "Not practised yet: Red, Blue." in organiser.get(f"/organiser/games/{waiting.id}").text
    for _ in range(2):
        while (number := pupil.data()["published"] + 1) <= 3:
            pupil.play(number, lines("red", soldier="a"))
        assert pupil.data()["phase"] == "finished"
        ok(pupil.http.post(f"{pupil.path}/again"))
    after = read_game(server.backend, waiting.id)
    assert after.revision == real.revision + 1 and after.play.practised == {"red"}
    assert (after.setup, after.state, after.clock, after.sheets) == (real.setup, real.state, real.clock, {})
    assert "Not practised yet: Blue." in organiser.get(f"/organiser/games/{waiting.id}").text
    assert [each.path for each in pupil.http.cookies.jar if each.name == "practice"] == [pupil.path]


def test_it_shows_no_name_no_code_and_nothing_of_a_rivals_deck_or_messages(server):
    rosters = [
        {"id": "red", "name": "Red", "players": NICKNAMES[:2], "deck": {"soldier": 2}},
        {"id": "blue", "name": "Blue", "players": NICKNAMES[2:], "deck": {"kamikaze": 6}},
    ]
    match = Match(server, start=False, rosters=rosters)
    ok(match.post("/announcements", text="Only for Blue", team="blue"))
    pupil, seen = Pupil(match), ""
    for number in (1, 2, 3):
        pupil.play(number, [{"player": "red/1", "card": "soldier", "street": "a"}])
        seen += pupil.page() + base64.urlsafe_b64decode(pupil.http.cookies["practice"].replace("%3D", "=")).decode()
    links = read_game(server.backend, match.id).links
    secrets = [*NICKNAMES, "Only for Blue", "blue/3", "#rank-kamikaze", *(each.token for each in links)]
    assert "blue/2" in seen and [each for each in secrets if each in seen] == []


def test_it_plays_by_the_games_house_rules_and_theme_and_begins_again_when_they_change(server):
    def takes_a_street_with_no_strength(is_allowed):
        rosters = [{"id": id, "name": id, "players": ["A"], "deck": {"boulder": 1}} for id in ("red", "blue")]
        match = Match(server, start=False, rosters=rosters, map=None, rules={"zero_strength_takes_neutral": is_allowed})
        pupil = Pupil(match)
        # The bot stands in the first street in which it may.
        street = [each for each in read_game(server.backend, match.id).board.streets if each in hub(match)][-1]
        pupil.play(1, [{"player": "red/1", "card": "boulder", "street": street}])
        return pupil.data("map-data")["owners"].get(street) == "red"

    def hub(match):
        return read_game(server.backend, match.id).board.hub_streets

    assert [takes_a_street_with_no_strength(each) for each in (False, True)] == [False, True]
    match = Match(server, start=False)
    pupil = Pupil(match)
    pupil.play(1, lines("red", soldier="a"))
    edition = pupil.data()["edition"]
    ok(put_theme(match, renaming_everything()))
    plan = pupil.data()
    assert (plan["published"], plan["cards"]["soldier"]["name"]) == (0, "Hobit") and plan["edition"] != edition
    assert "Moria" in pupil.page()


def test_a_pick_and_an_absence_count_and_moves_out_of_turn_are_refused(server):
    rosters = [{"id": id, "name": id, "players": list("ABCDEFGH")} for id in ("red", "blue")]
    match = Match(server, start=False, rosters=rosters)
    pupil = Pupil(match)
    assert pupil.post(1, "fight").json()["code"] == "practice_unsent"
    assert pupil.post(1, "publish").json()["code"] == "before_fight"
    assert pupil.save(2, []).json()["code"] == "wrong_round"
    board = read_game(server.backend, match.id).board
    far = next(street for street in board.streets if street not in board.hub_streets)
    assert pupil.save(1, lines("red", soldier=far)).json()["code"] == "illegal_stand"
    # The bots' plan does not depend on the captain's, so going back to an earlier cookie finds them.
    for street in sorted(board.hub_streets):
        pupil.http.cookies.delete("practice")
        ok(pupil.save(1, lines("red", hypnotist=street, soldier=street, loner=street)))
        ok(pupil.post(1, "fight"))
        if targets := pupil.data()["fought"]["picks"]["red/6"]["targets"]:
            break
    assert pupil.save(1, []).json()["code"] == "too_late"
    assert pupil.post(1, "pick", player="red/6", hypnotises="red/1").json()["code"] == "practice_pick"
    assert pupil.post(1, "publish").json()["code"] == "practice_unreported"
    ok(pupil.post(1, "pick", player="red/6", hypnotises=targets[0]))
    assert pupil.data()["fought"]["picks"]["red/6"]["chosen"] == targets[0]
    ok(pupil.post(1, "report", absent="red/5"))
    for action in ("publish", "publish", "fight"):
        ok(pupil.post(1, action))
    plan = pupil.data()
    assert (plan["phase"], plan["published"], [line[0] for line in plan["previous"]]) == (
        "planning",
        1,
        ["red/1", "red/6"],
    )
    assert "hypnotised" in pupil.page().partition('id="results-1"')[2].partition("</details>")[0]


def test_a_damaged_cookie_begins_again_and_the_largest_fits_a_cookie(waiting):
    pupil = Pupil(waiting)
    pupil.play(1, lines("red", soldier="a"))
    good = Progress.from_text(pupil.http.cookies["practice"].replace("%3D", "="))
    misfits = [((0, 0, 9999, None),), ((0, 0, 0, None), (0, 1, 0, None)), ((9, 0, 0, None),)]
    for text in ("junk", "%FF", *(good.but(published=(each,)).as_text() for each in misfits)):
        headers = {"Cookie": f"pass={waiting.tokens['red']}; practice={text}"}
        assert 'data-round="1"' in ok(waiting.server.http.get(pupil.path, headers=headers)).text
    fullest = ((159, 29, 9999, None),) * 20
    assert len(Progress(edition=2**32, published=(fullest,) * 3, lines=fullest).as_text()) < 4000


def test_three_rounds_on_a_phone_leave_the_real_planner_untouched(server, devices):
    match = Match(server, start=False, map=None)
    page = devices.join(match, "red", locale="cs-CZ")
    captain, coach = Captain(page), page.locator("#coach p:visible")
    captain.tap("#practise")
    for number in (1, 2, 3):
        wait_for(page, "planning", number)
        expect(page.locator("#coach [data-when=empty]")).to_be_visible()
        snap(page, f"practice-{number}-empty")
        captain.choose("soldier", "commander")
        if number == 1:
            captain.tap("#list-switch")
        page.locator("[data-choice]").first.tap()
        expect(page.locator("#coach [data-when=unsent]")).to_be_visible()
        snap(page, f"practice-{number}-unsent")
        captain.send()
        expect(coach).to_contain_text("Je uloženo")
        snap(page, f"practice-{number}-sent")
        if number == 1:
            assert_accessible(page)
            assert not overflows_sideways(page)
        captain.tap("#practice-fight button")
        expect(coach).to_contain_text("Vše podle plánu")
        snap(page, f"practice-{number}-fought")
        captain.tap("#report-send")
        captain.tap("#practice-publish button")
    wait_for(page, "finished")
    snap(page, "practice-finished")
    assert_accessible(page)
    with page.expect_navigation():
        captain.tap("#practice-again button")
    wait_for(page, "planning", 1)
    captain.choose("soldier")
    page.locator("[data-choice]").first.tap()

    ok(match.post("/start"))
    page.wait_for_url("**/teams/red")
    expect(page.locator("#dispatch")).to_have_attribute("data-state", "nothing_sent")
    expect(page.locator(".person[data-placed]")).to_have_count(0)
    assert not read_game(server.backend, match.id).sheet("red").is_saved
