import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.models.access import ORGANISER
from app.rules.ranks import Rank
from app.services.core.games import Call
from app.services.desk import announcements, corrections, game_length
from app.services.desk.troop import people
from app.services.practice import bot_teams
from app.services.round.preview import all_placements
from app.services.round.witness.accounts import accounts_of
from tests.support.forms import Markup
from tests.support.games import ok
from tests.support.moving import export
from tests.support.servers import SATURDAY, eventually
from tests.support.shows import as_referee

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

    organiser.save("/reset", {"run": 0, "offered": "people"})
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


def changed_in_a_rehearsal(organise):
    """After the first fight, so that nothing applies from round 1, and with an early end, which is no setting."""
    organiser = organise(rules={"rounds": 6, "events": {"4": "pearl_harbor"}}, breaks={2: 1, 5: 1}, hide_scores_from=6)
    referee = as_referee(organiser.match)
    corrections.close_street(referee, "h", "A market")
    before = organiser.game
    organiser.save("/rehearsal", {"round_seconds": 60, "captained": ["red", "blue"]})
    assert 'id="rehearsal-changes"' not in organiser.page()
    organiser.match.play(red={"soldier": "a"})
    announcements.set_organiser_phone(referee, "+420 777 123")
    people.add_player(referee, "red", "Jezevec", Rank.MOLE)
    people.move_player(referee, "blue/2", "red")
    game_length.set_length(referee, 4)
    corrections.close_street(referee, "g", "Roadworks")
    corrections.revert(referee, 1, "No market")
    corrections.adjust_points(referee, "blue", 5, "Practice")
    game_length.end_now(referee, "Enough")
    [form] = [fields for action, fields in Markup(organiser.page()).forms if action.endswith("/reset")]
    return organiser, before, form


def test_settings_changed_in_a_rehearsal_are_listed_and_kept(organise):
    organiser, _, form = changed_in_a_rehearsal(organise)
    page = organiser.page().replace("\N{NO-BREAK SPACE}", " ")
    for told in (
        "+420 777 123",
        "Red 9 Jezevec, Red 10 Liška-blue",
        "team: Blue 2 Liška-blue",
        "Closed: G",
        "again: H",
    ):
        assert told in page
    organiser.save("/reset", form)
    game = organiser.game
    assert game.setup.options.organiser_phone == "+420 777 123"
    assert [[each.number for each in team.players_in(1)] for team in game.teams] == [[*range(1, 11)], [1, *range(3, 9)]]
    assert game.team("red").deck_in(1)[-1] == "mole-2"
    assert (game.rules.rounds, game.setup.breaks, game.setup.options.hide_scores_from) == (4, {2: 1}, 4)
    assert (game.play.closed, game.state.scores, game.state.owners) == ({"g"}, {"red": 0, "blue": 0}, {})
    assert not any(team.is_bot for team in game.teams)
    ok(organiser.match.post("/start"))
    ok(organiser.match.put("red", [{"player": "red/9", "card": "mole-2", "street": "a"}]))
    assert organiser.match.play()["owners"] == {"a": "red"}


@pytest.mark.parametrize("ticked", [[], ["phone"]])
def test_what_the_organiser_unticks_was_only_practice(organise, ticked):
    organiser, before, form = changed_in_a_rehearsal(organise)
    organiser.save("/reset", form | {"keep": ticked})
    options = replace(before.setup.options, organiser_phone="+420 777 123" if ticked else "")
    assert organiser.game.setup == replace(before.setup, options=options)
    assert organiser.game.play == replace(before.play, run=1)


def test_after_the_reset_the_rehearsal_is_in_no_log_download_or_backup(organise, server):
    organiser = organise()
    match = organiser.match

    def backups():
        files = server.backend.backup_dir.glob(f"*{match.id}/*.json")
        # The keeper may remove a file between the listing and the reading.
        with suppress(FileNotFoundError):
            return {path.name: [line["action"] for line in json.loads(path.read_bytes())["log"]] for path in files}
        return {}

    for run in (0, 1):
        organiser.save("/rehearsal", {"round_seconds": 60, "captained": ["red", "blue"]})
        match.screen("red")
        match.play(red={"soldier": "a"})
        eventually(lambda: "published" in backups().get("latest.json", ()))
        [folder] = server.backend.backup_dir.glob(f"*{match.id}")
        # As the first release left it.
        (folder / "round-01-20300518-120001.json").write_bytes((folder / "latest.json").read_bytes())
        organiser.save("/reset", {"run": run})
    real = ["created", "joined", "reset", "reset"]
    assert [line["action"] for line in export(server, match.id)["log"]] == real
    eventually(lambda: backups() == {"latest.json": real})

    ok(match.post("/start"))
    match.play(red={"soldier": "a"})
    eventually(lambda: len(backups()) == 2)


def test_a_false_start_stays_in_the_log(organise, server):
    organiser = organise()
    ok(organiser.match.post("/start"))
    organiser.save("/reset", {"run": 0})
    assert [line["action"] for line in export(server, organiser.match.id)["log"]] == ["created", "started", "reset"]


def test_a_false_start_keeps_closed_streets_and_latecomers_even_if_the_clock_was_set_back(organise, clock):
    organiser = organise()
    referee = as_referee(organiser.match)
    corrections.close_street(referee, "h", "A market")
    ok(organiser.match.post("/start"))
    organiser.match.fight()
    people.add_player(referee, "red", "Jezevec", Rank.MOLE)
    corrections.adjust_points(referee, "red", 5, "Too early")
    clock.jump(-600)
    organiser.save("/reset", {"run": 0})
    game = organiser.game
    assert (organiser.match.state()["phase"], game.clock.starts_at) == ("waiting", None)
    assert (game.play.closed, game.team("red").players_in(1)[-1].name, game.state.scores["red"]) == (
        {"h"},
        "Jezevec",
        0,
    )


def test_a_rehearsals_bots_give_sightings_and_some_differ(organise, server, monkeypatch):
    monkeypatch.setattr(bot_teams, "Random", lambda: Random(1))
    organiser = organise(teams=("red", "blue", "green", "yellow"))
    organiser.save("/rehearsal", {"round_seconds": 30})
    found = []
    for _ in range(3):
        eventually(lambda: all(organiser.game.sheet(team.id).is_saved for team in organiser.game.teams))
        organiser.match.fight()
        eventually(lambda: accounts_of(organiser.game))
        squads = {(line.team, line.street) for line in all_placements(organiser.game)}
        assert {(each.team, each.street) for each in accounts_of(organiser.game)} == squads
        found.append((len(organiser.match.state("referee")["conflicts"]), len({street for _, street in squads})))
        organiser.match.publish()
    conflicts, streets = map(sum, zip(*found, strict=True))
    assert 0 < conflicts < streets
