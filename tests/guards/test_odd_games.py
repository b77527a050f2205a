"""Every page and export of games that did not go as planned."""

import pytest

from app.services.desk.ceremony import hidden_scores
from tests.support.access_rules import role_for
from tests.support.games import ok
from tests.support.worlds import World, finished, fought, planning


def ended_in_round_1(match):
    ok(match.post("/start"))
    match.place("red", soldier="a", hypnotist="b")
    match.fight()
    assert ok(match.post("/end", reason="A storm")).json()["rounds"] == 0


def taken_back_to_round_1(match):
    planning(match)
    ok(match.post("/players/join", team="red", name="Novice", rank="boulder"))
    ok(match.post("/corrections/close", street="c", reason="Road works"))
    ok(match.post("/rounds/1/reopen", reason="A mistake"))


def taken_back_and_then_ended(match):
    taken_back_to_round_1(match)
    ok(match.post("/end", reason="A storm"))


def taken_back_after_the_end(match):
    finished(match)
    ok(match.post("/ceremony/steps/1"))
    ok(match.post("/rounds/2/reopen", reason="A mistake"))


def deserted(match):
    """Red's last player has gone, and those who fought in round 2 have left since."""
    fought(match)
    ok(match.post("/players/move", player="red/1", team="blue"))
    for number in range(2, 9):
        ok(match.post("/players/leave", player=f"red/{number}"))
    ok(match.post("/cards/retire", team="red", card="hypnotist"))


def deserted_and_played_on(match):
    deserted(match)
    match.publish()
    match.fight()


def deserted_and_ended(match):
    deserted_and_played_on(match)
    match.publish()
    ok(match.post("/end", reason="Nobody is left"))
    for step in (1, 2):
        match.post(f"/ceremony/steps/{step}")


SCENES = [ended_in_round_1, taken_back_to_round_1, taken_back_and_then_ended, taken_back_after_the_end]
SCENES += [deserted, deserted_and_played_on, deserted_and_ended]
# There is no published round to look back on, or no fight to compare.
MAY_REFUSE = {"/games/{game_id}/desk/hindsight", "/games/{game_id}/desk/rounds/{number}/comparison"}
# The classic theme has no pictures.
MAY_REFUSE |= {"/games/{game_id}/pictures/{picture}", "/organiser/games/{game_id}/theme/pictures/{picture}"}


@pytest.mark.parametrize("scene", SCENES)
def test_every_page_opens_and_the_game_can_be_copied(server, scene):
    world, faults = World(server, scene), []
    for ask in world.pages(each="player"):
        answer = ask.send(server.http, world.headers(role_for(ask.route)))
        too_early = {"game_not_over": not world.game.is_finished, "scores_still_hidden": hidden_scores(world.game)}
        if too_early.get(answer.code):
            continue
        if answer.status >= (500 if ask.route.path in MAY_REFUSE else 400):
            faults.append((ask.url, answer.status, answer.code))
        elif nonsense := [each for each in ("Round 0", "round 0", " of 0", ">None<") if each in answer.text]:
            faults.append((ask.url, nonsense))
    assert faults == []

    organiser = world.headers("organiser")
    ok(server.http.get("/organiser", headers=organiser))
    copied = ok(server.http.post(f"/organiser/games/{world.match.id}/copy", data={"name": "Again"}, headers=organiser))
    assert ok(server.http.get(copied.headers["location"].replace("/organiser", "/api/v1"))).json()["rounds"] >= 2
