"""No game waits while a bot thinks."""

from dataclasses import replace

import pytest

from app.services.core.games import read_game
from app.services.duel import progress
from app.services.duel.tables import read_table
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
            changes.append(True)
            with server.backend.database.writing() as connection:
                table = duels.find(connection, table_id)
                duels.TableShelf().save(connection, table, replace(table, sitting=replace(table.sitting, host="new")))

    saving_meanwhile(monkeypatch, progress, "thoughtful_move", change_once)
    play_on([player], until=lambda _: changes)
    assert read_table(server.backend, table_id).sitting.host == "new"
