"""Mishaps in a row, on the desk's own pages. In the case town a, b and c enter the hub."""

import re

import pytest
from playwright.sync_api import expect

from app.services.core.games import read_game
from app.services.desk.ceremony import hidden_scores
from tests.support.games import Match, bearer, lines, ok
from tests.support.servers import SATURDAY, assert_stream_shows, eventually


class Desk:
    def __init__(self, match, role="referee"):
        self.match, (self.http, self.path) = match, match.screen(role)

    def sees(self, page=""):
        return ok(self.http.get(self.path + page)).text

    def send(self, action, **fields):
        return self.http.post(self.path + action, data=fields, headers={"HX-Request": "true"})

    def in_round(self, action, **fields):
        return self.send(f"/rounds/{self.match.round}/{action}", **fields)

    def rule(self, team, number, accept):
        version = self.match.state("referee")["versions"][team]
        return self.in_round("ruling", team=team, amendment=number, accept=accept, overrule=True, base_version=version)

    def verdict(self, verdict, *players, version=None):
        version = version or re.search(r'name="base_version" value="(\d+)"', self.sees("/dispute?street=a"))[1]
        return self.in_round("dispute", street="a", players=list(players), verdict=verdict, base_version=version)

    @property
    def actions(self):
        return [line["action"] for line in ok(self.match.request("GET", "/log", "referee")).json()]


@pytest.fixture
def desk(match):
    return Desk(match)


def fight_for_a(match):
    """Red's 2 + 2 against blue's 2."""
    match.place("red", soldier="a", soldier_2="a")
    match.place("blue", soldier="a")
    match.fight()


def preview(match):
    return match.state("referee")["preview"]


def test_people_who_came_and_went_after_a_fight_do_so_in_its_replay(match, desk):
    fight_for_a(match)
    ok(match.post("/players/move", player="red/1", team="blue", rank="loner"))
    ok(match.post("/players/join", team="red", name="Kuna"))
    ok(match.post("/players/leave", player="red/8"))
    ok(match.in_round("void", reason="Spoilt"))
    assert match.state("red")["players"] == [f"red/{number}" for number in (2, 3, 4, 5, 6, 7, 9)]
    ok(match.put("blue", [{"player": "blue/9", "card": "loner-2", "street": "a"}]))
    ok(desk.send("/safety/roll-call/start"))
    assert "16 players are not accounted for" in desk.sees("/safety")


def test_a_tick_follows_a_child_to_a_new_team_and_a_leaver_who_is_out_is_still_called(match, desk):
    fight_for_a(match)
    ok(desk.send("/safety/roll-call/start"))
    ok(desk.send("/safety/roll-call", players=["red/1"], present=True))
    ok(match.post("/players/move", player="red/1", team="blue"))
    ok(match.post("/players/leave", player="blue/9"))
    page = desk.sees("/safety")
    assert "✓ 9 Bobr-red" in page and "15 players are not accounted for" in page


def test_a_child_who_left_by_mistake_comes_back_with_its_number(match, desk):
    ok(match.post("/players/leave", player="red/3"))
    assert "Comes back" in desk.sees("/people")
    ok(desk.send("/people/return", player="red/3"))
    match.place("red", commander="a")


@pytest.mark.parametrize("order", [("owner", "end"), ("end", "owner")])
def test_an_early_end_tops_up_the_corrected_map(match, order):
    match.play(red={"soldier": "a", "loner": "b"})
    for step in order:
        body = {"street": "a", "team": "blue"} if step == "owner" else {}
        ok(match.post("/corrections/owner" if body else "/end", reason="x", **body))
    assert match.state()["scores"] == {"red": 2 + 2, "blue": 0 + 2}


def test_a_penalty_stands_while_its_round_is_taken_back_and_after_an_end(match):
    match.play(red={"soldier": "a"})
    match.play()
    ok(match.post("/corrections/points", team="red", points=-5, reason="Ran a red light"))
    ok(match.post("/rounds/2/reopen", reason="x"))
    assert (match.state()["scores"]["red"], preview(match)["scores"]["red"]) == (1 - 5, 2 - 5)
    assert ok(match.post("/end", reason="Storm")).json()["scores"]["red"] == 3 - 5


def test_the_preview_has_the_corrections_that_wait_for_it(match, desk):
    match.play(red={"soldier": "a"})
    ok(match.post("/corrections/owner", street="c", team="blue", reason="x"))
    ok(match.post("/rounds/1/reopen", reason="x"))
    assert "These corrections apply after" in desk.sees()
    assert preview(match)["owners"] == match.publish().json()["owners"] == {"a": "red", "c": "blue"}


@pytest.mark.parametrize("published_again", [True, False])
def test_an_ended_games_last_round_is_taken_back_and_the_game_carried_on(match, published_again):
    match.play(red={"soldier": "a"})
    ok(match.post("/end", reason="Storm"))
    ok(match.post("/rounds/1/reopen", reason="x"))
    assert preview(match)["scores"]["red"] == 3
    if published_again:
        assert match.publish().json()["scores"]["red"] == 3
    ok(match.post("/carry-on"))
    state = match.state() if published_again else match.publish().json()
    assert (state["phase"], state["rounds"], state["paused"], state["scores"]["red"]) == ("planning", 10, False, 1)


def test_a_verdict_is_undone_and_given_again_and_its_team_is_told_what_holds(match, desk):
    fight_for_a(match)
    ok(match.in_round("disputes", "blue", street="a", note="Red 8 came late"))
    ok(desk.verdict("struck", "red/8"))
    ok(desk.rule("red", 1, accept=False))
    assert preview(match)["owners"] == {"a": "red"}
    assert read_game(match.server.backend, match.id).play.disputes[0].verdict == "counted"
    ok(desk.verdict("struck", "red/8"))
    assert preview(match)["owners"] == {}
    assert desk.actions[:3] == ["dispute_struck", "undone", "dispute_struck"]
    assert "Undone: Referee’s entry" in desk.sees("/log")


def test_undoing_one_change_does_not_undo_a_later_one(match, desk):
    fight_for_a(match)
    ok(match.in_round("reports/red", "red", absent=["red/8"]))
    match.place("red", "referee", soldier="a", soldier_2="b")
    assert "Undo that later change first" in desk.rule("red", 1, accept=False).text
    for number in (2, 1):
        ok(desk.rule("red", number, accept=False))
    assert match.state("red")["placements"] == lines("red", soldier="a", soldier_2="a")


def test_the_second_of_two_opposite_verdicts_sees_the_conflict_and_then_acts(match, desk):
    fight_for_a(match)
    second = Desk(match, match.second_referee())
    ok(desk.verdict("struck", "red/8"))
    for too_soon in (second.verdict("counted", "red/8", version="0"), second.verdict("counted")):
        assert (too_soon.status_code, "Referee 1 has just ruled" in too_soon.text) == (409, True)
    assert 'value="red/8" checked' in second.sees("/dispute?street=a")
    ok(second.verdict("counted", "red/8"))
    assert preview(match)["owners"] == {"a": "red"}


def test_a_lapsed_pick_and_a_team_that_stayed_home_are_listed_undone_and_done_again(server):
    match = Match(server, teams=("red", "blue", "green"))
    desk = Desk(match)
    match.place("red", hypnotist="a")
    match.place("blue", soldier="a")
    match.fight()
    ok(desk.in_round("stayed-home", team="green", base_version=0))
    for _ in range(2):
        ok(desk.in_round("lapse", player="red/6"))
        ok(desk.rule("green", 1, accept=True))
        to_do, _, listed = desk.sees().partition('id="changes"')
        assert "Pick lapsed" in listed and "Nobody went out" in listed
        assert 'id="pick-red/6"' not in to_do and 'id="unplaced-green"' not in to_do
        ok(desk.in_round("lapse/undo", player="red/6"))
        ok(desk.rule("green", 1, accept=False))
        assert 'id="pick-red/6"' in desk.sees() and 'id="unplaced-green"' in desk.sees()


def test_a_confirmation_is_undone(server):
    match = Match(server, only_confirmed_count=True)
    fight_for_a(match)
    ok(match.in_round("reports/red"))
    ok(Desk(match).rule("red", 1, accept=False))
    assert preview(match)["owners"] == {}


def test_points_that_mend_an_older_mistake_are_offered_once(match, desk):
    match.play(red={"soldier": "a"})
    match.play()
    slip = {"team": "red", "player": ["red/1"], "card": ["soldier"], "street": [""]}

    def offers():
        panel = ok(desk.send("/rounds/1/hindsight", **slip)).text
        forms = re.findall(r'<form[^>]*/points".*?</form>', panel, re.S)
        return [dict(re.findall(r'name="(\w+)"[^>]*value="([^"]*)"', form)) for form in forms]

    [offer] = offers()
    assert (offer["team"], offer["points"]) == ("red", "-2")
    ok(desk.send("/corrections/points", **offer))
    assert (offers(), match.state()["scores"]["red"]) == ([], 0)
    ok(match.post("/corrections/1/revert", reason="x"))
    assert len(offers()) == 1


def test_a_desk_left_open_is_warned_before_publishing_postpones_and_the_log_says_so(match, desk, clock):
    match.reach_fight()
    clock.advance(400)
    version = match.state("referee")["preview_version"]
    with desk.http.stream("GET", f"{desk.path}?live=stream") as stream:
        shown = stream.iter_lines()
        assert_stream_shows(shown, 'name="was_warned" value="false"')
        clock.advance(201)
        assert_stream_shows(shown, "Little time is left")
    assert desk.in_round("publish", base_version=version, was_warned=False).status_code == 409
    ok(desk.in_round("publish", base_version=version, was_warned=True))
    assert re.search("Round published.*?Fight postponed.*?Next fight at 14:45", desk.sees("/log"), re.S)


def test_a_postponement_whose_reply_was_lost_moves_the_fight_once_and_can_be_undone(match, devices):
    page = devices.open(f"{match.server.phone_url}/join#{match.tokens['referee']}")
    page.get_by_role("link", name="Timing").click()
    keys = []

    def lose_the_first_reply(route):
        headers = route.request.all_headers() | {"host": route.request.url.split("/")[2]}
        keys.append(headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        route.fetch(url=route.request.url.replace("game.test", "127.0.0.1"), headers=headers)
        return route.abort()

    # The script that gives a request its key is the last to arrive.
    page.wait_for_url("**/desk/timetable")
    page.route("**/postpone", lose_the_first_reply)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/postpone")):
        page.locator("#postpone button").click()
    expect(page.get_by_text("Postpone the fight from 14:30")).to_be_visible()
    with page.expect_response("**/postpone"):
        page.locator("#postpone button").click()
    assert (keys[1], match.state()["fight_at"]) == (keys[0], SATURDAY + 1800)
    page.locator("#undo-postponement button").click()
    expect(page.get_by_text("Postpone the fight from 14:15")).to_be_visible()


@pytest.mark.parametrize("start", ["by a referee", "by the timetable"])
def test_a_clock_set_back_in_round_1_does_not_return_the_game_to_before_its_start(server, clock, start):
    match = Match(
        server, start=start == "by a referee", **({} if start == "by a referee" else {"starts_at": "2030-05-18T14:05"})
    )
    clock.advance(360)
    eventually(lambda: "started" in match.request("GET", "/log", "referee").text)
    clock.jump(-3600)
    assert match.state()["phase"] == "planning"
    match.place("red", soldier="a")


def test_a_dispute_and_a_request_outlive_the_publication_and_end_with_an_answer(match, desk):
    fight_for_a(match)
    ok(match.in_round("disputes", "blue", street="a", note="They came late"))
    ok(match.in_round("requests/blue", "blue", placements=lines("blue", kamikaze="a")))
    match.publish()
    assert desk.sees().count("The result stands") == 2
    request = next(number for number, each in match.state("blue")["questions"].items() if each["request"])
    ok(desk.send(f"/questions/{request}", note="We saw a Soldier"))
    asked = match.state("blue")["questions"][request]
    assert (asked["answer"], asked["reply"]) == ("result_stands", "We saw a Soldier")
    assert "questions" not in match.state("red")
    state = ok(match.post("/rounds/1/reopen", reason="x")).json()
    assert [each["verdict"] for each in state["disputes"]] == [None]
    assert [each["status"] for each in state["amendments"]["blue"]] == ["refused"]
    ok(match.in_round("void", reason="x"))
    assert {each["answer"] for each in match.state("blue")["questions"].values()} == {"voided"}


@pytest.mark.parametrize("cut", ["shortened", "ended"])
def test_a_game_cut_short_keeps_its_ceremony_and_a_correction_does_not_disturb_it(server, cut):
    match = Match(server, teams=("red", "blue", "green"), hide_scores_from=8)
    if cut == "shortened":
        ok(match.request("PUT", "/length", "referee", {"rounds": 1, "events": {}}))
    match.play(red={"soldier": "a", "loner": "b"}, blue={"soldier": "c"})
    ok(match.post("/end", reason="Storm"))
    assert match.state()["scores"] is None
    ok(match.post("/ceremony/steps/1"))
    ok(match.post("/corrections/points", team="blue", points=-4, reason="x"))
    assert hidden_scores(read_game(server.backend, match.id)) == {"red", "blue"}
    assert {each["team"] for each in ok(match.post("/ceremony/steps/2")).json()["revealed"]} == {"green", "blue"}


def test_an_announcement_is_made_again_but_a_resend_is_not(server, match, clock):
    for key in ("first", "first", "second"):
        headers = bearer(match.tokens["referee"]) | {"Idempotency-Key": key}
        ok(server.http.post(f"{match.path}/announcements", json={"text": "Soup"}, headers=headers))
    clock.advance(60)
    assert len(ok(match.post("/announcements", text="Soup")).json()["announcements"]) == 3


def test_the_log_shows_each_save_once_its_round_is_fought_and_which_one_ran(match):
    def saves():
        log = ok(match.request("GET", "/log", "referee")).json()
        return [
            ([each["street"] for each in line.get("placements", [])], line.get("was_sealed", False))
            for line in log
            if line["action"] == "placed"
        ]

    match.place("red", soldier="a")
    match.place("red", soldier="b")
    assert saves() == [([], False)] * 2
    match.fight()
    ok(match.in_round("void", reason="x"))
    match.place("red", soldier="c")
    assert saves() == [([], False), (["b"], True), (["a"], False)]
    match.play()
    match.place("red", soldier="a")
    ok(match.post("/rounds/1/reopen", reason="x"))
    assert saves()[:2] == [([], False), (["c"], True)]
