"""Who stood where, by those who were there. In the case town a, b and c enter the hub."""

import pytest

from app.models.access import Actor, Role
from app.models.sighting import Position
from app.refusals import RefusalError
from app.services.clock.timekeeper import Timekeeper
from app.services.core.games import Call, read_game
from app.services.desk.disputes import raise_dispute
from app.services.desk.settling_conflicts import unsettle_conflict
from app.services.round.picks import record_pick
from app.services.round.witness.sightings import tell_position
from app.services.round.witness.squad_standings import squad_standings
from app.services.views.teams.squad import squad_view
from tests.support.games import Match, lines, ok

IN_A = ["red/1", "red/8", "blue/1"]


def fought(server, **settings):
    """a: red's 2 + 2 against blue's 2. b: red's Loner alone. c: blue's Loner alone."""
    match = Match(server, **settings)
    match.place("red", soldier="a", soldier_2="a", loner="b")
    match.place("blue", soldier="a", loner="c")
    match.reach_fight()
    return match


def sight(match, by, street, *seen, **body):
    return match.in_round("sightings", by, street=street, seen=list(seen), **body)


def conflicts(match):
    return [(each["street"], each["players"], each["alters_result"]) for each in match.state("referee")["conflicts"]]


def owners(match):
    return match.state("referee")["preview"]["owners"]


def game(match):
    return read_game(match.server.backend, match.id)


def standings(match):
    return {f"{each.team} {each.street}": each.standing for each in squad_standings(game(match))}


def call(match, role, seat):
    return Call(match.server.backend, match.id, Actor(role, seat), match.server.clock())


def publishes_itself(match):
    match.server.clock.set(match.state()["report_until"])
    Timekeeper(match.server.backend).tick()
    return match.state()["published"] == 1


def test_a_round_in_which_all_agree_publishes_itself(server):
    match = fought(server, auto_publish=True)
    for by, street, seen in (
        ("red/1", "a", IN_A),
        ("red/8", "a", IN_A),
        ("blue/1", "a", IN_A),
        ("red", "b", ["red/5"]),
    ):
        ok(sight(match, by, street, *seen))
    assert standings(match) == {"red a": "seen", "blue a": "seen", "red b": "captains_word", "blue c": "no_word"}
    assert (conflicts(match), len(match.state("red")["amendments"]["red"])) == ([], 2)
    assert "3 reports from the streets" in server.http.get(f"/games/{match.id}/map").text
    assert publishes_itself(match)


def test_a_squad_withdraws_its_own_but_that_is_not_published_unseen(server):
    match = fought(server, auto_publish=True)
    ok(sight(match, "red/1", "a", "red/1", "blue/1"))
    assert (owners(match), conflicts(match)) == ({"b": "red", "c": "blue"}, [])
    assert standings(match)["red a"] == "own_word"
    assert not publishes_itself(match)


@pytest.mark.parametrize(
    ("by", "street", "seen", "conflict"),
    [
        ("blue/1", "a", ["blue/1"], ("a", ["red/1", "red/8"], True)),
        ("red/1", "a", ["red/1", "red/8"], ("a", ["blue/1"], False)),
        ("blue/5", "c", ["blue/5", "red/5"], ("c", ["red/5"], True)),
        ("blue/5", "c", ["blue/5", "red/2"], ("c", ["red/2"], True)),
        ("marshal", "b", [], ("b", ["red/5"], True)),
    ],
    ids=["a lie", "an oversight", "a rival in the wrong street", "somebody with no card", "an empty street"],
)
def test_nobodys_word_strikes_a_rival_and_only_what_alters_a_result_holds_up(server, by, street, seen, conflict):
    match = fought(server, auto_publish=True)
    before = owners(match)
    ok(sight(match, match.marshal() if by == "marshal" else by, street, *seen))
    assert (owners(match), conflicts(match)) == (before, [conflict])
    assert publishes_itself(match) != conflict[2]


def test_one_ruling_moves_a_squad_from_the_wrong_street_and_can_be_undone(server):
    match = fought(server)
    ok(sight(match, "red/5", "b", "red/5", "blue/5"))
    ok(sight(match, "blue/5", "c", "red/5", "blue/5"))
    assert [each[0] for each in conflicts(match)] == ["b", "c"]
    assert standings(match)["red b"] == "contradicted"
    for _ in range(2):
        ok(match.in_round("settlements", street="c", stood=["red/5", "blue/5"]))
    assert (conflicts(match), owners(match), standings(match)["red c"]) == ([], {"a": "red"}, "seen")
    unsettle_conflict(call(match, Role.REFEREE, "2"), 1, "c")
    assert ([each[0] for each in conflicts(match)], owners(match)["b"]) == (["b", "c"], "red")


def test_a_dismissed_lie_stays_dismissed_through_a_take_back_until_a_new_witness_comes(server):
    match = fought(server)
    ok(sight(match, "blue/1", "a", "blue/1"))
    ok(match.in_round("settlements", street="a", stood=IN_A))
    match.publish()
    ok(match.post("/rounds/1/reopen", reason="x"))
    assert conflicts(match) == []
    ok(sight(match, match.marshal(), "a", "blue/1", "red/1"))
    assert conflicts(match) == [("a", ["red/8"], True)]
    ok(match.in_round("void", reason="x"))
    match.fight()
    assert conflicts(match) == []


def test_a_later_different_sighting_is_a_request(server):
    match = fought(server, auto_publish=True)
    ok(sight(match, "red/1", "a", "red/1", "blue/1"))
    ok(sight(match, "red/8", "a", *IN_A))
    assert [each["status"] for each in match.state("red")["amendments"]["red"]] == ["applied", "pending"]
    assert "a" not in owners(match)
    ok(match.in_round("amendments/red/2", accept=True))
    assert (owners(match)["a"], conflicts(match)) == ("red", [])


def test_a_late_sighting_that_agrees_needs_nobody_but_one_that_withdraws_does(server, clock):
    match = fought(server)
    clock.advance(400)
    ok(sight(match, "blue/5", "c", "blue/5"))
    ok(sight(match, "blue/1", "a", "red/1", "red/8"))
    said = match.state("blue")["amendments"]["blue"]
    assert [(each["late"], each["status"]) for each in said] == [(True, "applied"), (True, "pending")]


def test_a_slip_confirms_its_squad_alone(server):
    match = fought(server, only_confirmed_count=True)
    ok(sight(match, "referee", "b", "red/5", team="red"))
    assert owners(match) == {"b": "red"}
    assert standings(match) == {"red a": "no_word", "blue a": "no_word", "red b": "own_word", "blue c": "no_word"}


def test_who_may_speak_for_which_street_and_when(server):
    match = Match(server)
    match.place("red", soldier="a", loner="b")
    assert sight(match, "red/1", "a", "red/1").status_code == 409
    match.reach_fight()
    asked = [("red/1", "b"), ("red/1", "c"), ("red/2", "a"), ("blue", "a"), ("red", "nowhere")]
    assert [sight(match, by, street).status_code for by, street in asked] == [422] * 5
    assert sight(match, "red/1", "a", "red/99").status_code == 422
    assert (
        sight(match, "red/1", "a", team="blue").status_code
        == sight(match, match.marshal(), "a", team="red").status_code
        == 403
    )
    assert match.state("red")["amendments"] == {"red": []}


@pytest.mark.database("sqlite")
def test_a_hundred_taps_flood_neither_the_desk_nor_the_log(server):
    match = fought(server)
    everyone = [f"{team}/{number}" for team in ("red", "blue") for number in range(1, 9)]

    def tap(first_round):
        before = len(match.request("GET", "/log", "referee").json())
        for number in range(100):
            seen = ["red/1", *(player for bit, player in enumerate(everyone[1:]) if number >> bit & 1)]
            match.post(f"/rounds/{first_round}/sightings", "red/1", street="a", seen=seen)
        return len(match.request("GET", "/log", "referee").json()) - before

    assert (tap(1), len(match.state("red")["amendments"]["red"])) == (3, 3)
    match.publish()
    assert tap(1) == 3


def test_a_squad_sees_its_fight_once_its_sighting_and_pick_are_in(server):
    match = Match(server)
    match.place("red", soldier="a", hypnotist="a", loner="b")
    match.place("blue", kamikaze="a", soldier="a")
    match.reach_fight()
    mate, stranger = call(match, Role.PLAYER, "red/1"), call(match, Role.PLAYER, "red/5")
    assert squad_view(game(match), "red", "a").pick_choices == {}
    with pytest.raises(RefusalError, match="sighting_first"):
        record_pick(mate, 1, "red/6", "blue/2")
    ok(sight(match, "red/1", "a", "red/1", "red/6", "blue/1", "blue/2"))
    waiting = squad_view(game(match), "red", "a")
    assert (waiting.pick_choices, waiting.fight) == ({"red/6": ["blue/1", "blue/2"]}, None)
    with pytest.raises(RefusalError, match="not_a_hypnotist"):
        record_pick(stranger, 1, "red/6", "blue/2")
    record_pick(mate, 1, "red/6", "blue/1")
    assert [squad.total for squad in squad_view(game(match), "red", "a").fight.squads] == [7, 2]
    # Having seen the Kamikaze, it would rather have picked that.
    record_pick(mate, 1, "red/6", "blue/2")
    assert match.state("referee")["preview"]["hypnotised"] == ["blue/1"]
    raise_dispute(mate, 1, "a", "They came late")
    for who, refusal in ((mate, "already_objected"), (stranger, "not_your_street")):
        with pytest.raises(RefusalError, match=refusal):
            raise_dispute(who, 1, "a", "Again")


def test_a_phones_position_informs_the_desk_and_strikes_nobody(server):
    match = fought(server, auto_publish=True, position_check=True)
    for player, position in (("red/5", Position.THERE), ("blue/5", Position.NOT_THERE), ("blue/5", Position.THERE)):
        tell_position(call(match, Role.PLAYER, player), 1, position)
    assert (standings(match)["red b"], standings(match)["blue c"]) == ("placed_by_phone", "no_word")
    client, desk = match.screen("referee")
    assert "phone elsewhere: 5" in client.get(desk).text
    assert publishes_itself(match) and match.state()["owners"]["c"] == "blue"


def test_what_alters_no_result_does_not_hold_up_publishing(server):
    match = Match(server, auto_publish=True)
    match.place("red", kamikaze="a", hypnotist="a")
    match.place("blue", soldier="a")
    match.reach_fight()
    ok(match.in_round("requests/blue", "blue", placements=lines("blue", commander="a")))
    assert publishes_itself(match)
