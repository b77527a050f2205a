"""Whatever a phone sends in a loop, the game stays small, its log settles arguments, and no resend acts twice."""

import json

import pytest
from sqlalchemy import func, select

from app.cli.commands import moving
from app.maps.board_file import MAX_BOARD_BYTES
from app.models.access import Actor, Role
from app.refusals import TooManyError
from app.rules.placement import Placement
from app.services.access import links
from app.services.core import allowances
from app.services.core.games import Call
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.desk.troop import safety
from app.services.duel.seating import sit_down
from app.services.duel.tables import TableCall, read_table
from app.services.game_files import reading
from app.services.round.placing import save_placements
from app.services.teams.assembling import MAX_TEAMS
from app.services.themes import pictures
from app.store import duels, saves_in_log
from app.store.schema import LOG
from app.words.log import ACTIONS
from tests.support.duels import Player
from tests.support.games import bearer, lines, ok
from tests.support.moving import another_server, export, match_of, send

PLANS = lines("red", soldier="a"), lines("red", kamikaze="a")


def loop(match, numbers, round=1):
    backend = match.server.backend
    for number in numbers:
        call = Call(backend, match.id, Actor(Role.CAPTAIN, "red"), backend.now(), f"save {number}")
        save_placements(call, round, "red", [Placement(**line) for line in PLANS[number % 2]])


def save(match, plan, key, **body):
    headers = bearer(match.tokens["red"]) | {"Idempotency-Key": key}
    path = f"{match.path}/rounds/1/placements/red"
    return match.server.http.put(path, json={"placements": plan, **body}, headers=headers)


def logged(match):
    return ok(match.request("GET", "/log", "referee")).json()[::-1]


def saves(match):
    return [{"left_out": 0, "was_sealed": False} | line for line in logged(match) if line["action"] == "placed"]


def plan_of(line):
    return [{key: each[key] for key in ("player", "card", "street")} for each in line["placements"]]


def stored_plan(match):
    return plan_of(export(match.server, match.id)["sheets"][0]["sheet"])


def test_a_loop_of_saves_leaves_the_first_the_latest_and_their_number(match):
    loop(match, range(29))
    assert [line["left_out"] for line in saves(match)] == [0] * 29
    loop(match, [29])
    assert [line["left_out"] for line in saves(match)] == [0] * 5 + [10] + [0] * 14
    loop(match, range(30, 68))
    last = lines("red", commander="a")
    ok(save(match, last, "last"))
    match.fight()

    kept = saves(match)
    assert [line["left_out"] for line in kept] == [0] * 5 + [40] + [0] * 23
    assert [plan_of(line) for line in kept if line["was_sealed"]] == [last]
    assert {line["action"] for line in logged(match)} <= set(ACTIONS)
    desk, address = match.screen("referee")
    assert "40 saves before this one are left out" in desk.get(f"{address}/log?routine=true").text


def test_the_plan_that_ran_in_a_voided_round_and_in_an_earlier_one_stay(match):
    for ending in (lambda: ok(match.in_round("void", reason="Rain")), match.publish):
        start = len(saves(match)) * 100
        loop(match, range(start, start + 33))
        match.fight()
        ending()
    loop(match, range(9000, 9040), round=2)
    sealed = [line for line in saves(match) if line["was_sealed"]]
    assert [(line["round"], plan_of(line)) for line in sealed] == [(1, PLANS[0])] * 2
    assert sum(1 + line["left_out"] for line in saves(match)) == 33 + 33 + 40


def test_a_resend_of_a_save_that_was_left_out_does_nothing_also_after_a_move(match):
    loop(match, range(40))
    for _ in range(2):
        ok(save(match, PLANS[0], "save 6"))
        assert stored_plan(match) == PLANS[1]
        ok(send(match.server, export(match.server, match.id), replace=True))


@pytest.mark.database("sqlite")
def test_once_keys_are_forgotten_a_save_needs_its_version_and_the_game_stops_growing(match, monkeypatch):
    monkeypatch.setattr(saves_in_log, "MAX_KEYS", 30)
    loop(match, range(30))
    assert save(match, PLANS[0], "new").json()["code"] == "version_needed"
    sizes = []
    for version in range(30, 90):
        ok(save(match, PLANS[version % 2], f"save {version}", base_version=version))
        if version in (69, 89):
            sizes.append(len(json.dumps(export(match.server, match.id))))
    assert sizes[0] == sizes[1]
    for body in ({}, {"base_version": 6}):
        assert save(match, PLANS[0], "save 6", **body).status_code == 409
    assert stored_plan(match) == PLANS[1]
    ok(match.put("red", PLANS[0]))


@pytest.mark.database("sqlite")
def test_a_file_in_which_an_older_release_kept_every_save_comes_in_thinned(match):
    loop(match, range(2))
    file = export(match.server, match.id)
    *before, first, last = file["log"]
    padded = first | {"reason": "x" * 30_000}
    file["log"] = [*before, *(padded | {"request_key": f"captain/red:old {n}"} for n in range(900)), last]
    assert len(json.dumps(file)) > 25 * 2**20

    ok(send(match.server, file, replace=True))
    assert [line["left_out"] for line in saves(match)] == [0] * 5 + [881] + [0] * 14
    ok(save(match, PLANS[0], "old 100"))
    assert stored_plan(match) == PLANS[1]


def test_each_kind_of_message_has_an_allowance_that_stops_nothing_else(match, monkeypatch):
    monkeypatch.setattr(allowances, "MAX_OTHER_KILOBYTES", 1)
    backend = match.server.backend
    red, blue, referee = (
        Call(backend, match.id, actor, backend.now())
        for actor in (Actor(Role.CAPTAIN, "red"), Actor(Role.CAPTAIN, "blue"), Actor(Role.REFEREE, "1"))
    )
    safety.start_roll_call(referee)
    for act in (
        lambda call, number: links.show_link(call, Actor(Role.PLAYER, "red/2")),
        lambda call, number: links.reissue(call, Actor(Role.PLAYER, "red/2")),
        lambda call, number: safety.mark_present(call, ["red/1"] * 50, present=number % 2 == 0),
    ):
        with pytest.raises(TooManyError, match="allowance_spent"):
            for number in range(20):
                act(red, number)
        assert number >= 7
        act(referee, number)
    links.show_link(blue, Actor(Role.PLAYER, "blue/2"))
    match.place("red", soldier="a")


def test_a_captain_the_players_and_each_marshal_have_their_own_allowance_of_reports(match, monkeypatch):
    for role in allowances.MAX_REPORTS_KILOBYTES:
        monkeypatch.setitem(allowances.MAX_REPORTS_KILOBYTES, role, 0.1)
    match.place("red", soldier="a", kamikaze="a")
    match.place("blue", soldier="a")
    match.fight()

    def sighting(by, *seen):
        return match.in_round("sightings", by, street="a", seen=seen).status_code

    assert [sighting("red/1", "red/1", "red/2"), sighting("red/2", "red/2")] == [200, 429]
    assert [sighting("red", "red/1"), sighting("red", "red/2")] == [200, 429]
    assert sighting("blue/1", "blue/1") == 200
    for marshal in (match.marshal("first"), match.marshal("other")):
        assert [sighting(marshal, "red/1"), sighting(marshal, "red/2")] == [200, 429]


def test_the_largest_game_fits_an_upload():
    """The sum in docs/reliability.md. The sizes of a save and of a publication are `benchmarks.largest_game`'s."""
    captain, players, marshal = (allowances.MAX_REPORTS_KILOBYTES[role] for role in ("captain", "player", "marshal"))
    reports = MAX_TEAMS * (captain + players) + links.MAX_ADULTS * marshal
    kilobytes = {
        "saves": MAX_TEAMS * MAX_ROUNDS * saves_in_log.MAX_SAVES * 2.3,
        "reports, in the log and twice as large on sheets": 3 * reports,
        "other messages": MAX_TEAMS * 5 * allowances.MAX_OTHER_KILOBYTES,
        "remembered keys": MAX_TEAMS * saves_in_log.MAX_KEYS * 0.013,
        "publications": MAX_ROUNDS * 130,
        "board": MAX_BOARD_BYTES / 1000,
        "pictures, twice in a rehearsal": 2 * pictures.MAX_TOTAL_MEGABYTES * 1000 * 4 / 3,
    }
    assert sum(kilobytes.values()) < 1000 * reading.MAX_MEGABYTES


@pytest.mark.database("sqlite")
def test_the_command_takes_a_file_that_is_too_large_to_upload(match, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 0)
    file = export(match.server, match.id)
    assert send(match.server, file, replace=True).status_code == 413
    (tmp_path / "game.json").write_text(json.dumps(file))
    moving.import_game(tmp_path / "game.json", data_dir=tmp_path / "other")
    with another_server(tmp_path / "other", match.server.clock) as other:
        assert match_of(other, file).state("red") == match.state("red")


def test_the_actions_that_allowances_name_exist():
    assert set(ACTIONS) >= allowances.REPORTS | allowances.NEVER_REFUSED


def test_a_duels_log_keeps_only_its_latest_lines(server, monkeypatch):
    monkeypatch.setattr(duels, "MAX_LOG_LINES", 10)
    monkeypatch.setattr(duels, "_TRIM_EVERY", 5)
    host = Player(server).open()
    table_id = host.path.rpartition("/")[2]
    call = TableCall(server.backend, table_id, read_table(server.backend, table_id).sitting.host, "host")
    counts = []
    for number in range(1, 30):
        sit_down(call, number % 2)
        with server.backend.database.reading() as connection:
            counts.append(connection.scalar(select(func.count()).where(LOG.c.subject == table_id)))
    assert max(counts) == 10
