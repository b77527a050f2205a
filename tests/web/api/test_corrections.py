"""In the case town a, b and c enter the hub; d hangs on a, f on d, and e on b."""

import pytest

from app.rules.placement import Placement
from app.services.core.games import read_game
from app.services.desk.older_mistakes import what_if
from tests.support.games import Match, bearer, lines, ok

RED = [
    {"soldier": "a", "boulder": "a", "loner": "b"},
    {"soldier": "d", "boulder": "d", "kamikaze": "c"},
    {"boulder": "a", "soldier": "f"},
    {"kamikaze": "c", "soldier": "c", "boulder": "d"},
]
BLUE = [{"soldier": "c"}, {"loner": "c"}, {"loner": "c"}, {"boulder": "c", "soldier": "b"}]


def enter_round(match, number, *, with_mistake=False):
    """By a referee, so that a stand which has become illegal is ignored and the game goes on."""
    red = {"mole": "g"} if with_mistake else RED[(number - 1) % 4]
    blue = {"kamikaze": "a", "boulder": "b", "soldier": "b"} if with_mistake else BLUE[(number - 1) % 4]
    match.place("red", "referee", **red)
    match.place("blue", "referee", **blue)


def stored(match):
    return read_game(match.server.backend, match.id).state


def test_each_of_ten_rounds_is_taken_back_amended_and_ends_as_if_it_had_been_right(server):
    mended, right = Match(server), Match(server)
    seen = []
    for number in range(1, 11):
        before = stored(mended)
        enter_round(right, number)
        enter_round(mended, number, with_mistake=True)
        for match in (right, mended):
            match.fight()
            match.publish()
        assert stored(mended) != stored(right)
        for _ in range(2):
            ok(mended.post(f"/rounds/{number}/reopen", reason="The slips were mixed up"))
        assert stored(mended) == before
        assert mended.state("red")["placements"] == lines("red", mole="g")
        enter_round(mended, number)
        mended.publish()
        assert stored(mended) == stored(right)
        assert mended.state()["published"] == number
        seen.append(stored(mended))
    assert seen[1].resting == {"red/kamikaze"}
    assert seen[1].boulders == {"red/boulder": "d"}
    assert seen[3].benched == {"blue/4"}
    assert mended.state()["phase"] == "finished"


def test_a_saved_placement_outlives_the_correction_and_its_captain_is_told(match):
    match.play(red={"soldier": "a"})
    match.place("red", soldier="d", loner="b")
    ok(match.post("/rounds/1/reopen", reason="Blue was there too"))
    match.place("blue", "referee", loner="a")
    match.publish()
    own = match.state("red")
    assert (own["placements"], own["forbidden"]) == (lines("red", soldier="d", loner="b"), {"red/1": "out_of_reach"})


def test_only_the_latest_publication_is_taken_back_and_only_before_the_next_fight(match):
    assert match.post("/rounds/1/reopen", reason="x").status_code == 409
    match.play(red={"soldier": "a"})
    match.play()
    assert match.post("/rounds/1/reopen", reason="x").status_code == 409
    assert match.post("/rounds/2/reopen", reason=" ").status_code == 422
    assert match.post("/rounds/2/reopen", "red", reason="x").status_code == 403
    match.reach_fight()
    assert match.post("/rounds/2/reopen", reason="x").json()["code"] == "fought_on_since"


def test_corrections_have_reasons_are_reverted_and_stand_in_the_log(match):
    match.play(red={"soldier": "a"})
    ok(match.post("/corrections/owner", street="a", team="blue", reason="Red came late"))
    ok(match.post("/corrections/points", team="red", points=-3, reason="Ran a red light"))
    assert (match.state()["owners"], match.state()["scores"]) == ({"a": "blue"}, {"red": -2, "blue": 0})
    assert match.post("/corrections/points", team="red", points=1).status_code == 422
    for number in (1, 2, 2):
        ok(match.post(f"/corrections/{number}/revert", reason="Mistaken identity"))
    assert (match.state()["owners"], match.state()["scores"]) == ({"a": "red"}, {"red": 1, "blue": 0})
    log = ok(match.request("GET", "/log", "referee")).json()
    assert [(line["actor"], line["reason"]) for line in log if line["action"] == "corrected"] == [
        ("referee/1", reason)
        for reason in ("Mistaken identity", "Mistaken identity", "Ran a red light", "Red came late")
    ]


def test_a_resent_penalty_counts_once(server, match):
    headers = bearer(match.tokens["referee"]) | {"Idempotency-Key": "tap"}
    for _ in range(2):
        server.http.post(
            f"{match.path}/corrections/points", json={"team": "red", "points": -3, "reason": "x"}, headers=headers
        )
    assert match.state()["scores"]["red"] == -3


def test_two_referees_collide_only_on_the_same_thing(match):
    second = match.second_referee()
    ok(match.post("/corrections/points", team="red", points=-1, reason="Jaywalking", base_version=0))
    ok(match.post("/corrections/points", second, team="blue", points=-1, reason="Shoving", base_version=0))
    again = match.post("/corrections/points", second, team="red", points=-1, reason="Jaywalking", base_version=0)
    assert (again.status_code, "Referee 1" in again.json()["detail"]) == (409, True)


def test_an_owner_is_not_reverted_once_the_street_has_changed_hands(match):
    ok(match.post("/corrections/owner", street="a", team="blue", reason="x"))
    match.play(red={"soldier": "a"})
    assert match.post("/corrections/1/revert", reason="x").json()["code"] == "owner_changed_since"


def test_corrections_and_reverts_outlive_taking_the_round_back(match):
    ok(match.post("/corrections/points", team="blue", points=10, reason="Early"))
    match.play(red={"soldier": "a"})
    ok(match.post("/corrections/1/revert", reason="x"))
    ok(match.post("/corrections/points", team="red", points=5, reason="Late"))
    ok(match.post("/corrections/owner", street="c", team="blue", reason="x"))
    ok(match.post("/rounds/1/reopen", reason="x"))
    assert match.state()["scores"] == {"red": 5, "blue": 0}
    after = match.publish().json()
    assert (after["scores"], after["owners"]) == ({"red": 6, "blue": 0}, {"a": "red", "c": "blue"})


def test_a_closed_street_cuts_land_off_and_opening_it_puts_all_back(match):
    match.play(red={"soldier": "a", "boulder": "a"})
    match.play(red={"soldier": "d", "boulder": "d"})
    before = stored(match)
    for _ in range(2):
        state = ok(match.post("/corrections/close", street="a", reason="Roadworks")).json()
    assert (state["owners"], state["cut_off"], state["closed"], stored(match).boulders) == (
        {"d": "red"},
        ["d"],
        ["a"],
        {},
    )
    assert "closed" in match.put("blue", lines("blue", mole="a")).json()["detail"]
    ok(match.post("/corrections/1/revert", reason="Done"))
    assert stored(match) == before


def test_a_street_closed_after_the_fight_closes_with_the_next_round_or_the_replay(server):
    for ending in ("publish", "void"):
        match = Match(server)
        match.place("red", soldier="a")
        match.reach_fight()
        assert ok(match.post("/corrections/close", street="a", reason="Roadworks")).json()["closed"] == []
        state = ok(match.in_round(ending, **({"reason": "x"} if ending == "void" else {}))).json()
        assert (state["closed"], state["owners"], state["scores"]["red"]) == (["a"], {}, int(ending == "publish"))


def test_the_last_way_into_the_hub_stays_open(match):
    for street in "ab":
        ok(match.post("/corrections/close", street=street, reason="x"))
    assert match.post("/corrections/close", street="c", reason="x").json()["code"] == "last_way_in"


def test_an_older_mistake_is_weighed_and_not_replayed(server, match):
    match.play(red={"soldier": "a"})
    match.play(red={"soldier": "d"})
    before = stored(match)
    found = what_if(server.backend, read_game(server.backend, match.id), 1, "blue", [Placement("blue/5", "loner", "a")])
    assert ([(each.subject, each.one, each.other) for each in found.then.differences], found.then.points) == (
        [("a", "red", "blue")],
        {"red": -1, "blue": 1},
    )
    assert ([(each.subject, each.other) for each in found.today.differences], found.today.points) == (
        [("a", "blue"), ("d", None)],
        {"red": -3, "blue": 2},
    )
    assert stored(match) == before


@pytest.mark.parametrize("path", ["/log", "/desk/log?routine=true"])
def test_the_log_keeps_a_saved_plan_secret(match, path):
    match.place("red", kamikaze="a")
    client, desk = match.screen("referee")
    answer = match.request("GET", path, "referee") if path == "/log" else client.get(desk.removesuffix("/desk") + path)
    text = ok(answer).text.split("</svg>")[-1].lower()
    assert ("placed" in text, "kamikaze" in text) == (True, False)
