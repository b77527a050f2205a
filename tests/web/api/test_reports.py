"""After the fight. In the case town a, b and c enter the hub."""

import pytest

from app.services.clock.timekeeper import Timekeeper
from tests.support.games import Match, lines, ok


def fought(server, **settings):
    """a: red's 2 + 2 against blue's 2. b: red's Loner alone."""
    match = Match(server, **settings)
    match.place("red", soldier="a", soldier_2="a", loner="b")
    match.place("blue", soldier="a")
    match.reach_fight()
    return match


def hypnotist_fought(server, **settings):
    match = Match(server, **settings)
    match.place("red", soldier="a", hypnotist="a")
    match.place("blue", kamikaze="a")
    match.reach_fight()
    return match


def preview(match):
    return match.state("referee")["preview"]["owners"]


def statuses(match, team="red"):
    return [each["status"] for each in match.state(team)["amendments"][team]]


def close_window(match):
    match.server.clock.set(match.state()["report_until"])
    Timekeeper(match.server.backend).tick()
    return match.state()["published"]


def desk(match):
    client, path = match.screen("referee")
    return client.get(path).text


def test_a_withdrawal_counts_at_once_and_is_flagged_with_its_time_and_effect(server, clock):
    match = fought(server)
    clock.advance(65)
    for _ in range(2):
        ok(match.in_round("reports/red", "red", absent=["red/8"]))
    assert preview(match) == {"b": "red"}
    assert statuses(match) == ["applied"]
    page = desk(match)
    assert "14:16:05" in page
    assert "A: Red → <b>nobody</b>" in page


def test_a_withdrawal_that_changes_nothing_says_so(match):
    match.place("red", soldier="a", soldier_2="a")
    match.reach_fight()
    ok(match.in_round("reports/red", "red", absent=["red/8"]))
    assert "Changes no result" in desk(match)


def test_withdrawing_a_beaten_kamikaze_to_spare_its_rest_alters_the_result(match):
    match.place("red", kamikaze="a")
    match.place("blue", kamikaze="a", soldier="a")
    match.reach_fight()
    ok(match.in_round("reports/red", "red", absent=["red/2"]))
    assert "Kamikaze (Red) need not rest" in desk(match)


@pytest.mark.parametrize(("accept", "owners"), [(True, {"a": "red", "c": "red"}), (False, {"a": "red", "b": "red"})])
def test_a_request_counts_only_when_accepted(server, accept, owners):
    match = fought(server)
    wanted = lines("red", soldier="a", soldier_2="a", loner="c")
    for _ in range(2):
        ok(match.in_round("requests/red", "red", placements=wanted, note="B was flooded"))
    assert (statuses(match), preview(match)) == (["pending"], {"a": "red", "b": "red"})
    assert match.in_round("amendments/red/1", "red", accept=True).status_code == 403
    for _ in range(2):
        ok(match.in_round("amendments/red/1", accept=accept))
    assert match.publish().json()["owners"] == owners


def test_a_request_for_swapped_cards_and_bad_requests(server):
    match = fought(server)
    same = lines("red", soldier="a", soldier_2="a", loner="b")
    assert "same as what is recorded" in match.in_round("requests/red", "red", placements=same).json()["detail"]
    twice = [{**line, "card": "soldier"} for line in same]
    assert "used twice" in match.in_round("requests/red", "red", placements=twice).json()["detail"]
    assert match.in_round("requests/blue", "red", placements=[]).status_code == 403
    same[0]["card"], same[2]["card"] = "loner", "soldier"
    ok(match.in_round("requests/red", "red", placements=same))
    assert ok(match.in_round("amendments/red/1", accept=True)).json()["preview"]["totals"]["a"] == {"red": 3, "blue": 2}


def test_the_second_referee_sees_the_first_ones_ruling_and_may_overrule_it(server):
    match = fought(server)
    ok(match.in_round("requests/red", "red", placements=lines("red", loner="c")))
    ok(match.in_round("amendments/red/1", accept=True))
    second = match.in_round("amendments/red/1", accept=False)
    assert (second.status_code, second.json()["code"]) == (409, "already_accepted")
    ok(match.in_round("amendments/red/1", accept=False, overrule=True))
    assert preview(match) == {"a": "red", "b": "red"}
    ok(match.in_round("amendments/red/1", accept=True, overrule=True))
    assert preview(match) == {"a": "blue", "c": "red"}


def test_a_late_report_is_marked_and_left_to_the_referee(server, clock):
    match = fought(server)
    clock.advance(300)
    report = ok(match.in_round("reports/red", "red", absent=["red/5"])).json()["amendments"]["red"][0]
    assert (report["late"], report["status"], preview(match)) == (True, "pending", {"a": "red", "b": "red"})
    ok(match.in_round("amendments/red/1", accept=True))
    assert preview(match) == {"a": "red"}


def test_a_save_after_the_fight_can_be_accepted(server):
    match = fought(server)
    assert match.put("blue", lines("blue", kamikaze="a")).status_code == 409
    ok(match.in_round("amendments/blue/1", accept=True))
    assert preview(match) == {"a": "blue", "b": "red"}


def test_a_captain_cannot_undo_a_referees_entry(server):
    match = fought(server)
    match.place("red", "referee", soldier="a", soldier_2="a", loner="c")
    assert match.in_round("reports/red", "red", absent=["red/5"], base_version=1).status_code == 409
    ok(match.in_round("reports/red", "red", absent=["red/5"]))
    assert (statuses(match), preview(match)) == (["applied", "pending"], {"a": "red", "c": "red"})


def test_work_on_different_teams_and_lines_never_collides(server):
    match = fought(server)
    versions = match.state("referee")["versions"]
    ok(match.in_round("reports/blue", absent=["blue/1"], base_version=versions["blue"]))
    ok(match.in_round("reports/red", absent=["red/5"], street="b", base_version=versions["red"]))
    ok(match.in_round("reports/red", street="a", base_version=versions["red"]))
    assert match.put("red", [], "referee", base_version=versions["red"]).status_code == 409


def test_a_changed_preview_asks_for_another_look_but_a_confirmation_does_not(server):
    match = fought(server)
    seen = match.state("referee")["preview_version"]
    ok(match.in_round("reports/blue", "blue"))
    assert match.state("referee")["preview_version"] == seen
    ok(match.in_round("disputes", "blue", street="a", note="They came late"))
    assert match.in_round("publish", base_version=seen).json()["code"] == "preview_changed"


def test_only_confirmed_squads_count_where_the_game_says_so(server):
    match = fought(server, only_confirmed_count=True)
    ok(match.in_round("reports/blue", "blue"))
    ok(match.in_round("reports/red", street="b"))
    assert match.publish().json()["owners"] == {"a": "blue", "b": "red"}


def test_a_missing_pick_is_drawn_once_or_lapses(server):
    drawn = hypnotist_fought(server)
    for _ in range(2):
        ok(drawn.in_round("lots", player="red/6"))
    assert (statuses(drawn), preview(drawn)) == (["applied"], {"a": "red"})
    assert drawn.in_round("lapses", player="red/6").json()["code"] == "pick_made"
    lapsed = hypnotist_fought(server)
    assert not ok(lapsed.in_round("lapses", player="red/6")).json()["needs_referee"]
    ok(lapsed.in_round("picks", "red", player="red/6", hypnotises="blue/2"))
    assert (statuses(lapsed), preview(lapsed)) == (["pending"], {"a": "blue"})


def test_a_dispute_is_settled_once(server):
    match = fought(server)
    ok(match.in_round("disputes", "blue", street="a", note="Red 8 came late"))
    assert match.in_round("verdicts", street="a", players=["red/5"], verdict="struck").json()["code"] == "not_in_street"
    for _ in range(2):
        ok(match.in_round("verdicts", street="a", players=["red/8"], verdict="struck", base_version=0))
    assert (preview(match), statuses(match)) == ({"b": "red"}, ["applied"])
    other = match.in_round("verdicts", street="a", players=["red/1"], verdict="counted", base_version=0)
    assert other.json()["code"] == "dispute_settled"


def test_an_uneventful_round_publishes_itself_when_the_window_closes(server, clock):
    match = fought(server, auto_publish=True)
    ok(match.in_round("reports/red", "red"))
    clock.advance(299)
    Timekeeper(server.backend).tick()
    assert (match.state()["published"], close_window(match)) == (0, 1)
    assert close_window(fought(server)) == 0


@pytest.mark.parametrize(
    "mishap",
    [
        lambda match: match.in_round("reports/red", "red", absent=["red/8"]),
        lambda match: match.in_round("requests/red", "red", placements=[]),
        lambda match: match.in_round("disputes", "red", street="a"),
    ],
    ids=["a withdrawal that alters a result", "a request", "a dispute"],
)
def test_a_round_waits_for_a_referee_after(server, mishap):
    match = fought(server, auto_publish=True)
    ok(mishap(match))
    assert close_window(match) == 0


def test_a_round_waits_for_a_missing_placement_pick_or_confirmation(server):
    assert close_window(fought(server, auto_publish=True, only_confirmed_count=True)) == 0
    hypnosis = hypnotist_fought(server, auto_publish=True)
    ok(hypnosis.in_round("picks", "red", player="red/6", hypnotises="blue/2"))
    assert close_window(hypnosis) == 0
    assert close_window(hypnotist_fought(server, auto_publish=True)) == 0
    silent = fought(server, auto_publish=True, teams=("red", "blue", "green"))
    assert close_window(silent) == 0
    silent.place("green", "referee")
    assert close_window(silent) == 1


def test_a_round_that_was_taken_back_does_not_publish_itself_again(server):
    match = fought(server, auto_publish=True)
    assert close_window(match) == 1
    ok(match.post("/rounds/1/reopen", reason="Wrong street"))
    assert close_window(match) == 0
