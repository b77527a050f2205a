"""The day goes wrong. Games start at 14:00."""

from datetime import UTC, datetime

import pytest

from app.models.access import Actor, Role
from app.services.core.games import Call, read_game
from app.services.desk.troop import safety
from tests.support.games import Match, lines, ok
from tests.support.servers import SATURDAY, eventually


def minutes(moment):
    return (moment - SATURDAY) / 60


def referee(match):
    return Call(match.server.backend, match.id, Actor(Role.REFEREE, "1"), match.server.clock())


def test_a_pause_holds_the_fight_and_the_game_resumes_on_the_grid(match, clock):
    match.place("red", soldier="a")
    for _ in range(2):
        ok(match.post("/pause", reason="Rain"))
    clock.advance(37 * 60)
    assert (match.state()["phase"], match.state()["next_fight_at"]) == ("planning", None)
    for _ in range(2):
        assert minutes(ok(match.post("/resume")).json()["fight_at"]) == 60
    assert match.play()["owners"] == {"a": "red"}


def test_a_report_window_keeps_its_time_through_a_pause(match, clock):
    match.place("red", soldier="a")
    clock.advance(17 * 60)
    ok(match.post("/pause"))
    clock.advance(30 * 60)
    state = ok(match.post("/resume")).json()
    assert (state["phase"], minutes(state["report_until"]), minutes(state["next_fight_at"])) == ("reporting", 50, 60)


def test_two_referees_postpone_one_fight_once(match):
    seen = match.state()["next_fight_at"]
    for _ in range(2):
        assert minutes(ok(match.post("/postpone", fight_at=seen)).json()["fight_at"]) == 30
    match.reach_fight()
    assert match.post("/postpone", fight_at=seen + 900).json()["code"] == "already_fought"


def test_a_voided_round_is_played_again_and_an_old_save_cannot_land_in_it(match, clock):
    match.place("red", kamikaze="a")
    clock.advance(17 * 60)
    for _ in range(2):
        state = ok(match.in_round("void", reason="The clock was wrong")).json()
    assert (state["round"], state["phase"], minutes(state["fight_at"]), state["retake"]) == (
        1,
        "planning",
        30,
        "voided",
    )
    assert match.put("red", lines("red", kamikaze="a"), base_version=0).status_code == 409
    after = match.play(blue={"soldier": "b"})
    assert (after["owners"], after["retake"]) == ({"b": "blue"}, None)
    match.place("red", kamikaze="a")


def test_a_shorter_game_asks_about_special_rounds_and_moves_the_triple_score(match):
    match.play(red={"soldier": "a"})
    asked = match.request("PUT", "/length", "referee", {"rounds": 2})
    assert (asked.status_code, "Pearl Harbor" in asked.json()["detail"]) == (422, True)
    state = ok(match.request("PUT", "/length", "referee", {"rounds": 2, "events": {"2": "long_knives"}})).json()
    assert state["event"] == "long_knives"
    after = match.play()
    assert (after["phase"], after["scores"]["red"]) == ("finished", 1 + 3)


def test_a_longer_game_and_a_fought_round_that_keeps_its_event(server):
    match = Match(server, rules={"rounds": 1, "events": {}})
    match.place("red", soldier="a")
    match.reach_fight()
    assert match.request("PUT", "/length", "referee", {"rounds": 2, "events": {"1": "long_knives"}}).status_code == 422
    ok(match.request("PUT", "/length", "referee", {"rounds": 2}))
    assert [match.publish().json()["scores"]["red"], match.play()["scores"]["red"]] == [1, 4]


@pytest.mark.parametrize(("as_last_round", "points"), [(True, 4), (False, 2)])
def test_ending_now_and_carrying_on(match, clock, as_last_round, points):
    match.play(red={"soldier": "a"})
    match.play()
    match.place("blue", soldier="b")
    for _ in range(2):
        state = ok(match.post("/end", reason="Storm", as_last_round=as_last_round)).json()
    assert (state["phase"], state["published"], state["scores"]) == ("finished", 2, {"red": points, "blue": 0})
    clock.advance(3600)
    state = ok(match.post("/carry-on")).json()
    assert (state["phase"], state["round"], state["rounds"], state["scores"]["red"]) == ("planning", 3, 10, 2)
    assert match.play()["scores"] == {"red": 3, "blue": 1}


def test_the_last_round_of_a_game_ended_early_is_tripled_once_when_published_again(match):
    match.play(red={"soldier": "a"})
    ok(match.post("/end", reason="Storm"))
    ok(match.post("/rounds/1/reopen", reason="Wrong street"))
    assert match.publish().json()["scores"]["red"] == 3


@pytest.mark.parametrize("meanwhile", [[], ["/resume"], ["/rounds/1/void", "/rounds/1/fight"]], ids=str)
@pytest.mark.parametrize(("carried_on_at", "fight_at"), [(29, 45), (70, 90)])
def test_a_game_that_carries_on_leaves_time_to_plan(match, clock, meanwhile, carried_on_at, fight_at):
    clock.advance(16 * 60)
    match.publish()
    ok(match.post("/end", reason="Storm"))
    ok(match.post("/rounds/1/reopen", reason="Wrong street"))
    for path in meanwhile:
        ok(match.post(path, **({"reason": "Spoilt"} if path.endswith("void") else {})))
    assert match.publish().json()["phase"] == "finished"
    clock.set(SATURDAY + carried_on_at * 60)
    for _ in range(2):
        state = ok(match.post("/carry-on")).json()
        assert (state["phase"], state["round"], minutes(state["fight_at"])) == ("planning", 2, fight_at)


def test_players_and_cards_come_and_go(match):
    match.place("red", soldier="a", kamikaze="b", loner="c")
    for _ in range(2):
        ok(match.post("/players/leave", player="red/1"))
        ok(match.post("/cards/retire", team="red", card="kamikaze"))
    ok(match.post("/players/join", team="red", name="Kuna", rank="kamikaze"))
    assert match.post("/players/join", team="red", name="Kuna").status_code == 409
    assert match.state("red")["placements"] == lines("red", loner="c")
    assert match.put("red", lines("red", soldier="a")).status_code == 422
    assert match.put("red", lines("red", kamikaze="a")).status_code == 422
    ok(match.put("red", [{"player": "red/9", "card": "kamikaze-2", "street": "a"}]))
    assert match.play()["owners"] == {"a": "red"}


def test_a_player_who_changes_team_after_the_fight_still_counts_in_it_and_keeps_its_ban(server):
    match = Match(server, rules={"events": {"1": "pearl_harbor"}})
    match.place("red", kamikaze="a")
    match.place("blue", soldier="a")
    match.reach_fight()
    for _ in range(2):
        state = ok(match.post("/players/move", player="blue/1", team="red", rank="soldier")).json()
    assert state["preview"]["totals"]["a"] == {"red": 7, "blue": 2}
    players = match.publish().json()["players"]
    assert ("blue/1" in players, "red/9" in players, "red/10" in players) == (False, True, False)
    assert "sits out" in match.put("red", [{"player": "red/9", "card": "soldier-3", "street": "b"}]).json()["detail"]


def test_a_reissued_link_ends_the_old_one_and_its_code(server, match):
    match.place("red", soldier="a")
    old_code = next(each.code for each in read_game(server.backend, match.id).accesses if each.actor.seat == "red")
    link = ok(match.post("/links/reissue", role="captain", seat="red")).json()
    assert match.request("GET", "", "red").status_code == 401
    assert [server.http.post("/join", data={"token": code}).status_code for code in (old_code, link["code"])] == [
        401,
        303,
    ]
    match.tokens["red"] = link["token"]
    assert match.state("red")["placements"] == lines("red", soldier="a")
    ok(match.post("/links/reissue", role="referee", seat="1"))
    assert match.post("/pause").status_code == 401


def test_an_announcement_reaches_its_audience_until_it_is_withdrawn(match):
    for _ in range(2):
        ok(match.post("/announcements", text="Soup is ready"))
    ok(match.post("/announcements", text="Your drum is here", team="red"))

    def heard(team):
        return [each["text"] for each in match.state(team)["announcements"]]

    assert (heard("red"), heard("blue")) == (["Your drum is here", "Soup is ready"], ["Soup is ready"])
    assert match.state()["announcement"] == "Soup is ready"
    ok(match.request("DELETE", "/announcements/1", "referee"))
    assert (match.state()["announcement"], heard("blue")) == (None, [])


def test_the_emergency_look_is_logged_and_remembers_whoever_did_not_arrive(match):
    match.place("red", soldier="a", loner="b")
    match.reach_fight()
    ok(match.in_round("reports/red", "red", absent=["red/5"]))
    match.publish()
    match.place("red", soldier="d")
    ok(match.post("/players/move", player="red/5", team="blue"))
    found = safety.look_for_players(referee(match), "Vydra is missing")
    sent = {each.player.id: each.sent for team in found.values() for each in team if each.sent}
    assert sent == {"red/1": ((2, "d"), (1, "a")), "blue/9": ((1, "b"),)}
    latest = match.request("GET", "/log", "referee").json()[0]
    assert (latest["action"], latest["reason"]) == ("looked", "Vydra is missing")


def test_down_across_two_fights_the_game_waits_at_the_first_unpublished_round(server, clock):
    match = Match(server, auto_publish=True)
    match.place("red", soldier="a")
    match.place("blue", soldier="b")
    server.stop()
    clock.advance(37 * 60)
    server.start()
    state = eventually(lambda: (now := match.state())["published"] and now)
    assert (state["round"], state["phase"], minutes(state["fight_at"])) == (2, "planning", 45)
    assert state["scores"] == {"red": 1, "blue": 1}


@pytest.mark.parametrize(("jump", "next_fight"), [(-3600, -30), (3600, 90)])
def test_a_jump_of_the_system_clock_unseals_nothing_and_warns_the_referee(match, clock, jump, next_fight):
    match.place("red", soldier="a")
    clock.advance(16 * 60)
    assert match.state()["phase"] == "reporting"
    clock.jump(jump)
    client, desk = match.screen("referee")
    eventually(lambda: "clock jumped" in client.get(desk).text)
    assert match.put("red", lines("red", soldier="b")).status_code == 409
    assert match.state("red")["placements"] == lines("red", soldier="a")
    ok(client.post(f"{desk}/clock-jump", data={"reschedule": "true"}))
    assert "clock jumped" not in client.get(desk).text
    after = match.publish().json()
    assert (after["phase"], minutes(after["fight_at"])) == ("planning", next_fight)


@pytest.mark.parametrize(
    ("start", "shown"),
    [
        ("2030-05-18T21:30", ["23:45", "00:00", "00:15"]),
        ("2031-03-30T00:30", ["01:45", "03:00", "03:15"]),
        ("2030-10-27T00:30", ["02:45", "02:00", "02:15"]),
    ],
    ids=["midnight", "summer time begins", "summer time ends"],
)
def test_rounds_last_fifteen_minutes_across(server, clock, start, shown):
    began = datetime.fromisoformat(start).replace(tzinfo=UTC).timestamp()
    clock.set(began)
    match = Match(server)
    client, page = match.screen("red")
    for number, time in enumerate(shown, 1):
        assert match.state()["fight_at"] == began + number * 900
        assert f"Fight at {time}" in client.get(f"{page}?live=view").text
        match.play()
