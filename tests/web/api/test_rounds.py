import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.models.access import Actor, Role
from app.rules.placement import Placement
from app.services.core.games import Call
from app.services.round.placing import save_placements
from app.store import log
from tests.support.games import Match, bearer, events, lines, ok
from tests.support.servers import SATURDAY, eventually

SOLDIER = {"player": "red/1", "card": "soldier", "street": "a"}


def actions(match):
    with match.server.backend.database.reading() as connection:
        return [entry.action for entry in log.entries(connection, match.id)]


def test_a_round_from_placement_to_publication(match):
    match.place("red", soldier="a", mole="f")
    match.place("blue", loner="a")
    assert match.state("red")["placements"] == lines("red", soldier="a", mole="f")
    assert "placements" not in match.state()
    assert "preview" not in match.state("referee")
    assert match.in_round("publish").status_code == 409
    match.fight()
    assert match.state("referee")["preview"]["totals"] == {"a": {"blue": 5, "red": 2}, "f": {"red": 1}}
    assert match.state()["owners"] == {}
    match.publish()
    state = match.state("red")
    assert (state["published"], state["owners"], state["cut_off"]) == (1, {"a": "blue", "f": "red"}, ["f"])
    assert (state["scores"], state["placements"]) == ({"red": 1, "blue": 1}, [])


@pytest.mark.parametrize(
    ("placements", "words"),
    [
        ([SOLDIER | {"street": "d"}], "Red\xa01 (Soldier) cannot stand in D: the street touches neither"),
        ([SOLDIER, SOLDIER | {"card": "loner"}], "Red\xa01 is placed twice"),
        ([SOLDIER, SOLDIER | {"player": "red/2"}], "Soldier is used twice"),
        ([SOLDIER | {"card": "soldier-3"}], "has no card Soldier\xa0#3"),
        ([SOLDIER | {"player": "red/9"}], "no player “red/9”"),
        ([SOLDIER | {"player": "red/x"}], "no player “red/x”"),
        ([SOLDIER | {"player": "blue/1"}], "not a player of the team Red"),
        ([SOLDIER | {"street": "q"}], "no street “q”"),
        ([SOLDIER | {"hypnotises": "blue/1"}], "picks at the fight"),
        ([{"player": "red/1"}], "“placements[0].card” is missing"),
        ("a", "must be a list"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_bad_placement_names_its_cause_and_changes_nothing(match, placements, words):
    match.place("red", loner="b")
    response = match.put("red", placements)
    assert response.status_code == 422
    assert words in response.json()["detail"]
    assert match.state("red")["placements"] == lines("red", loner="b")


@pytest.mark.parametrize(
    "body", [b"{", b"\xff\xfe", b"[" * 100_000, b'{"placements": [{"player": "\\ud800"}]}', b""], ids=len
)
def test_a_broken_body_is_refused(match, body):
    headers = bearer(match.tokens["red"]) | {"Content-Type": "application/json", "Accept-Language": "cs"}
    response = match.server.http.put(f"{match.path}/rounds/1/placements/red", content=body, headers=headers)
    assert response.status_code == 422
    assert response.json()["detail"]


def test_roles(match):
    assert match.request("PUT", "/rounds/1/placements/red", None, {"placements": []}).status_code == 401
    assert match.put("red", [], by="blue").status_code == 403
    assert {match.in_round(action, "red").status_code for action in ("fight", "publish")} == {403}


def test_the_wrong_round_or_moment_is_a_conflict(match):
    assert match.put("red", [SOLDIER], round=2).status_code == 409
    match.play()
    assert (
        match.put("red", [SOLDIER], round=1).json()["detail"]
        == "It does not count, but the referees can read it. This was meant for round 1, but the game is in round 2."
    )
    match.reach_fight()
    assert match.put("red", [SOLDIER]).status_code == 409
    assert match.publish().json()["owners"] == {}


def test_a_write_from_an_old_version_is_a_conflict_unless_it_changes_nothing(match):
    ok(match.put("red", [SOLDIER], base_version=0))
    assert ok(match.put("red", [SOLDIER], base_version=0)).json()["version"] == 1
    assert match.put("red", [], base_version=0).status_code == 409
    seen = match.fight().json()["preview_version"]
    match.place("blue", by="referee", loner="a")
    assert match.in_round("publish", base_version=seen).json()["code"] == "preview_changed"
    ok(match.in_round("publish", base_version=match.state("referee")["preview_version"]))


def test_a_referee_records_a_forbidden_stand_and_it_is_ignored(match):
    match.fight()
    state = match.place("red", by="referee", soldier="d", loner="a").json()
    assert state["preview"]["ignored"] == {"red/1": "out_of_reach"}
    assert match.publish().json()["owners"] == {"a": "red"}


def test_a_hypnotist_picks_among_the_people_opposite(match):
    match.place("red", hypnotist="a", soldier="a")
    match.place("blue", kamikaze="a", hypnotist="a", loner="b")
    assert match.in_round("picks", "red", player="red/6", hypnotises="blue/2").status_code == 409
    match.fight()
    assert match.state("red")["pick_choices"] == {"red/6": ["blue/2"]}
    for player, target, status in [
        ("red/6", "blue/6", 422),
        ("red/6", "blue/5", 422),
        ("red/1", "blue/2", 422),
        ("blue/6", "red/1", 403),
    ]:
        assert match.in_round("picks", "red", player=player, hypnotises=target).status_code == status
    ok(match.in_round("picks", "red", player="red/6", hypnotises="blue/2"))
    assert match.publish().json()["owners"] == {"a": "red", "b": "blue"}


def test_racing_publications_score_once(match):
    match.place("red", soldier="a")
    match.fight()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: match.post("/rounds/1/publish").status_code, range(8))) == {200}
    assert (match.state()["scores"]["red"], actions(match).count("published")) == (1, 1)


def test_the_game_ends_after_its_last_round(server):
    match = Match(server, rules={"rounds": 2})
    match.play(red={"soldier": "a"})
    state = match.play()
    assert (state["phase"], state["published"], state["scores"]["red"]) == ("finished", 2, 4)
    assert match.put("red", [], round=3).json()["code"] == "game_over"


def test_a_round_seals_with_nobody_asking(match, clock):
    clock.advance(900)
    eventually(lambda: "sealed" in actions(match))
    clock.advance(-600)
    assert match.put("red", [SOLDIER]).status_code == 409


def test_a_round_seals_while_the_server_is_down(server, match, clock):
    match.place("red", soldier="a")
    server.stop()
    clock.advance(960)
    server.start()
    assert match.put("red", []).status_code == 409
    assert (match.state()["phase"], match.state()["fight_at"]) == ("reporting", SATURDAY + 900)
    assert match.publish().json()["owners"] == {"a": "red"}


def test_a_save_that_arrived_in_time_counts_though_the_round_sealed_while_it_waited(server, match, clock):
    clock.advance(900.5)
    assert match.state()["phase"] == "reporting"
    call = Call(server.backend, match.id, Actor(Role.CAPTAIN, "red"), arrived_at=SATURDAY + 899.9)
    save_placements(call, 1, "red", [Placement(**SOLDIER)])
    assert match.publish().json()["owners"] == {"a": "red"}


def test_only_now_changes_between_deadlines(match, clock):
    before = match.state()
    clock.advance(899)
    assert match.state() == before | {"now": SATURDAY + 899}


def test_the_stream_has_the_state_on_connecting_and_on_each_public_change(server, match, clock):
    with server.http.stream("GET", f"{match.path}/events") as response:
        states = (json.loads(data) for name, data in events(response) if name == "state")
        assert next(states) == match.state()
        match.place("red", soldier="a")
        assert [team["saved"] for team in next(states)["teams"]] == [True, False]
        match.place("red", soldier="b")
        for minutes, phase, next_fight in [(15, "reporting", 30), (20, "judging", 30), (30, "judging", 45)]:
            clock.set(SATURDAY + minutes * 60)
            state = next(states)
            assert (state["phase"], state["next_fight_at"]) == (phase, SATURDAY + next_fight * 60)
        match.publish()
        assert next(states)["owners"] == {"b": "red"}


def test_openapi_describes_the_routes(server):
    assert "/api/v1/games/{game_id}/rounds/{number}/publish" in server.http.get("/openapi.json").json()["paths"]
