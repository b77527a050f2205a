from dataclasses import replace

from app.models.access import ORGANISER
from app.rules.ranks import Rank
from app.services.core.games import Call
from app.services.desk import people
from tests.support.games import ok
from tests.support.servers import SATURDAY, eventually

REAL = {"starts_at": "2030-05-18T16:00", "breaks": {1: 2}, "rules": {"rounds": 2}}
FAST = {"round_seconds": 30, "captained": "red", "auto_publish": "true"}


def play_round(organiser, clock):
    number = organiser.game.round
    eventually(lambda: organiser.game.sheet("blue").is_saved)
    clock.set(organiser.game.clock.fight_at + organiser.game.clock.report_seconds)
    eventually(lambda: organiser.game.round > number)


def test_a_rehearsal_runs_fast_with_bots_and_the_reset_brings_back_the_real_game(organise, server, clock):
    organiser = organise(**REAL)
    match, before = organiser.match, organiser.game
    organiser.save("/rehearsal", FAST)
    assert match.state()["fight_at"] == SATURDAY + 30
    assert organiser.send("/setup/rules").status_code == 409
    match.place("red", mole="f")
    people.add_player(Call(server.backend, match.id, ORGANISER, clock()), "red", "Guest", Rank.MOLE)
    old_version = match.state("red")["version"]
    play_round(organiser, clock)
    assert match.state()["fight_at"] == SATURDAY + 60
    assert {each.team for each in organiser.game.last.placements} == {"red", "blue"}
    play_round(organiser, clock)
    assert organiser.game.is_finished

    organiser.save("/reset", {"run": 0})
    organiser.save("/reset", {"run": 0})
    after = organiser.game
    assert (after.setup, after.accesses, after.play) == (before.setup, before.accesses, replace(before.play, run=1))
    assert (after.sheets, after.last) == ({}, None)
    clock.set(SATURDAY + 2 * 3600)
    assert match.put("red", [], base_version=old_version).status_code == 409
    assert match.play(red={"soldier": "a"})["scores"] == {"red": 1, "blue": 0}


def test_a_start_that_passed_during_the_rehearsal_is_left_to_a_referee(organise, clock):
    organiser = organise(**REAL)
    organiser.save("/rehearsal", FAST | {"auto_publish": ""})
    clock.advance(3 * 3600)
    organiser.save("/reset", {"run": 0})
    assert (organiser.match.state()["phase"], organiser.game.clock.round_seconds) == ("waiting", 900)


def test_an_old_page_cannot_reset_the_real_game(organise):
    organiser = organise()
    organiser.save("/rehearsal", FAST)
    organiser.save("/reset", {"run": 0})
    ok(organiser.match.post("/start"))
    assert organiser.send("/reset", {"run": 0}).status_code == 409
    organiser.match.play(red={"soldier": "a"})
    assert organiser.send("/reset", {"run": 1}).status_code == organiser.send("/rehearsal", FAST).status_code == 409
    assert organiser.match.state()["owners"] == {"a": "red"}


def test_a_false_start_that_a_referee_ended_can_start_again(organise):
    organiser = organise()
    ok(organiser.match.post("/start"))
    ok(organiser.match.post("/end", reason="Too early"))
    organiser.save("/reset", {"run": 0})
    assert (organiser.match.state()["phase"], organiser.match.state()["rounds"]) == ("waiting", 10)
