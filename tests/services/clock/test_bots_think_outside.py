"""No game waits while a bot thinks."""

from dataclasses import replace

import pytest

from app.services.core.games import read_game
from app.services.core.write_path import Change
from app.services.duel import progress, tables
from app.services.duel.tables import TableCall, change_table, read_table
from app.services.practice import bot_teams
from app.services.practice.demo import start_demo
from app.store import duels
from tests.support.duels import Player, duel_on, play_on
from tests.support.games import Match
from tests.support.servers import eventually

pytestmark = pytest.mark.database("sqlite")


def saving_meanwhile(monkeypatch, module, name, save):
    """Each thought waits for a save, which could not be made if the thinker held the lock."""
    thought, saves = getattr(module, name), []

    def think(*arguments):
        saves.append(save())
        return thought(*arguments)

    monkeypatch.setattr(module, name, think)
    return saves


def change_host(server, table_id):
    with server.backend.database.writing() as connection:
        table = duels.find(connection, table_id)
        sitting = replace(table.sitting, host=f"after {table.revision}")
        duels.TableShelf().save(connection, table, replace(table, sitting=sitting))
    return sitting.host


def test_street_bots_place_while_another_game_saves(server, match, monkeypatch):
    saves = saving_meanwhile(monkeypatch, bot_teams, "plan_round", lambda: match.place("red", soldier="a"))
    demo = start_demo(server.backend, "Demo", ["Red", "Blue"], "UTC")
    eventually(lambda: all(read_game(server.backend, demo.id).sheet(team.id).placements for team in demo.teams))
    assert len(saves) == 2


def test_a_plan_outlasts_a_rivals_save_but_not_a_change_of_its_position(server):
    match = Match(server)

    def with_bot():
        game = read_game(server.backend, match.id)
        return game.with_team(replace(game.team("blue"), is_bot=True))

    plans = bot_teams.think(with_bot())
    match.place("red", soldier="a")
    moved = bot_teams.move_bots(with_bot(), server.clock(), plans)
    assert moved.after.sheet("blue").placements == plans["blue"].placements
    match.play()
    assert bot_teams.move_bots(with_bot(), server.clock(), plans) is None


def test_a_duels_bots_play_while_a_game_saves(server, match, monkeypatch):
    saves = saving_meanwhile(monkeypatch, progress, "thoughtful_move", lambda: match.place("red", soldier="a"))
    player = Player(server).open(seats=2, bots=True)
    play_on([player])
    assert duel_on(server, player.path).ending and saves


def test_a_duels_bots_think_again_if_the_table_has_changed(server, monkeypatch):
    player, changes = Player(server).open(seats=2, bots=True), []
    table_id = player.path.split("/")[3]

    def change_once():
        if not changes:
            changes.append(change_host(server, table_id))

    saving_meanwhile(monkeypatch, progress, "thoughtful_move", change_once)
    play_on([player], until=lambda _: changes)
    assert read_table(server.backend, table_id).sitting.host == changes[0]


@pytest.mark.parametrize(("changes", "places"), [(2, ["outside"] * 3), (3, ["outside"] * 3 + ["locked"])])
def test_a_table_that_keeps_changing_is_decided_under_the_lock_after_three_tries(server, monkeypatch, changes, places):
    table_id = Player(server).open(seats=2).path.split("/")[3]
    write, place, thought_in, hosts = tables.write, "outside", [], []

    def write_after_a_change(*arguments):
        nonlocal place
        if len(hosts) < changes:
            hosts.append(change_host(server, table_id))
        place = "locked"
        try:
            return write(*arguments)
        finally:
            place = "outside"

    def decide(sitting, *_):
        thought_in.append(place)
        return Change(replace(sitting, host=f"{sitting.host}, decided"), "test")

    monkeypatch.setattr(tables, "write", write_after_a_change)
    table = change_table(TableCall(server.backend, table_id, "phone", "host"), decide)
    assert (thought_in, table.sitting.host) == (places, f"{hosts[-1]}, decided")
