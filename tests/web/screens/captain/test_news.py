"""A team is told why its score changed, and what became of each thing that it asked."""

import re

from app.models.access import Actor, Role
from app.services.core.games import Call, read_game
from app.services.desk import corrections
from app.services.desk.open_questions import let_result_stand
from tests.support.games import lines, ok


def page(match, team="red"):
    client, path = match.screen(team)
    return re.sub(r"\s+", " ", re.sub("<[^>]*>", "", client.get(path, params={"live": "view"}).text))


def referee(match):
    backend = match.server.backend
    return Call(backend, match.id, Actor(Role.REFEREE, "1"), backend.now())


def test_a_penalty_or_bonus_comes_with_its_reason_for_its_team_alone(match):
    corrections.adjust_points(referee(match), "red", -2, "Ran on red")
    corrections.adjust_points(referee(match), "blue", 1, "Fair play")
    match.play()
    match.play()
    assert ("Penalty \N{MINUS SIGN}2 points: Ran on red" in page(match), "Fair play" in page(match)) == (True, False)
    assert "Bonus +1 point: Fair play" in page(match, "blue")
    corrections.revert(referee(match), 1, "It was green")
    assert re.findall("Penalty|Bonus|taken back", page(match)) == ["Penalty", "taken back"]


def test_after_an_early_end_the_points_shown_are_what_the_total_rose_by(match):
    match.play(red={"soldier": "a", "loner": "b"})
    ok(match.post("/end", reason="Rain"))
    assert match.state()["scores"]["red"] == 6
    assert re.findall(r"\+\d+ points?", page(match)) == ["+6 points"]


def test_a_dispute_or_request_ends_only_with_an_answer_that_its_team_sees(match):
    def ask():
        match.place("red", soldier="a")
        match.reach_fight()
        ok(match.in_round("disputes", "red", street="a", note="Late"))
        ok(match.in_round("requests/red", "red", placements=lines("red", soldier="b")))

    ask()
    match.publish()
    match.play()
    assert (page(match).count("has yet to answer"), "has yet to answer" in page(match, "blue")) == (2, False)
    dispute = read_game(match.server.backend, match.id).play.questions[0]
    let_result_stand(referee(match), dispute.id, "I saw them")
    assert "Dispute in A (round 1). A referee has decided that the result stands. I saw them" in page(match)
    ask()
    ok(match.in_round("void", reason="A false start"))
    assert page(match).count("(round 3). The round was voided") == 2


def test_the_desks_form_also_leaves_an_absentee_their_card(match):
    ok(match.put("red", [{"player": "red/1", "card": "mole", "street": "b"}]))
    match.reach_fight()
    ok(match.in_round("reports/red", "red", absent=["red/1"]))
    client, path = match.screen("referee")
    row = client.get(f"{path}/teams/red").text.partition('data-player="red/1"')[2].partition("</fieldset>")[0]
    assert re.findall(r'value="([^"]*)" selected', row) == ["mole"]
