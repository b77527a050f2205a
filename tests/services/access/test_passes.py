"""The links of players and marshals."""

import shutil

import pytest

from app.services.core.games import read_game
from app.store import backup_queue
from app.store.database import FILE_NAME
from tests.store.test_released_games import RELEASED, SEEN, file_of
from tests.support.games import Match, bearer, ok
from tests.support.moving import OWNER, another_server, export, match_of, organiser_client, send

pytestmark = pytest.mark.database("sqlite")


def players_with_a_pass(file):
    return {each["actor"]["seat"] for each in file["passes"] if each["actor"]["role"] == "player"}


def everybody(file):
    players = {player["id"] for team in file["setup"]["teams"] for player in team["players"]}
    return players - set(file["play"]["transfers"].values())


def test_a_player_reads_its_own_squads_orders(server):
    match = Match(server)
    match.place("red", soldier="a", commander="a", loner="b")
    assert match.state("red/1")["orders"] == {"player": "red/1", "card": "soldier", "street": "a", "mates": ["red/3"]}
    assert match.state("red/2")["orders"] is None
    assert set(match.state("red/1")) - set(match.state()) == {"orders"}
    assert set(match.state(match.marshal())) == set(match.state())


def test_a_newcomer_gets_a_pass_and_a_mover_keeps_its_own(server):
    match = Match(server)
    ok(match.post("/players/join", team="red", name="Nová"))
    match.place("red", soldier="a", commander="a")
    ok(match.post("/players/move", player="red/1", team="blue"))
    assert match.state("red/1")["orders"] is None
    ok(match.put("blue", [{"player": "blue/9", "card": "soldier", "street": "b"}]))
    assert match.state("red/1")["orders"] == {"player": "blue/9", "card": "soldier", "street": "b", "mates": []}
    assert players_with_a_pass(export(server, match.id)) == {*match.tokens, "red/9"} - {"red", "blue", "referee"}
    assert match.post("/links/reissue", role="player", seat="red/1").status_code == 404
    match.tokens["blue/9"] = ok(match.post("/links/reissue", role="player", seat="blue/9")).json()["token"]
    assert match.request("GET", "", "red/1").status_code == 401
    assert match.state("blue/9")["orders"]["street"] == "b"


def test_a_leaver_loses_its_orders_even_after_the_fight(server):
    match = Match(server)
    match.place("red", soldier="a", commander="a")
    match.fight()
    ok(match.post("/players/leave", player="red/1"))
    assert match.state("red/1")["orders"] is None


def test_a_move_in_a_rehearsal_that_is_forgotten_leaves_the_printed_card_as_it_was(server):
    match = Match(server, start=False)
    before, organiser = export(server, match.id)["passes"], organiser_client(server)
    ok(organiser.post(f"/organiser/games/{match.id}/rehearsal", data={"round_seconds": 60}))
    ok(match.post("/players/move", player="red/1", team="blue"))
    ok(match.post("/players/join", team="red", name="Nová"))
    ok(organiser.post(f"/organiser/games/{match.id}/reset", data={"run": 0, "offered": "people"}))
    assert export(server, match.id)["passes"] == before


def test_joining_writes_one_row_and_asks_for_no_backup(server):
    match = Match(server)
    with server.backend.database.writing() as connection:
        connection.exec_driver_sql("UPDATE game SET backup_due = NULL")
        connection.exec_driver_sql("CREATE TABLE written (seat TEXT)")
        connection.exec_driver_sql(
            "CREATE TRIGGER note AFTER INSERT ON access BEGIN INSERT INTO written VALUES (new.seat); END"
        )
        connection.exec_driver_sql(
            "CREATE TRIGGER due AFTER UPDATE OF backup_due ON game WHEN new.backup_due IS NOT NULL"
            " BEGIN INSERT INTO written VALUES ('backup'); END"
        )
    assert match.screen("red/4")[1] == f"/games/{match.id}/player"
    with server.backend.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT seat FROM written").scalars().all() == ["red/4"]
        assert not backup_queue.is_waiting(connection, backup_queue.Place.FIRST, match.id)


def test_the_organiser_issues_named_links(server):
    match = Match(server)

    def issue(role, name):
        return server.http.post(f"{match.path}/links", json={"role": role, "name": name}, headers=OWNER)

    olga, petr, third = (
        ok(issue(*each)).json() for each in (("marshal", "Olga"), ("marshal", "Petr"), ("referee", "Iva"))
    )
    assert (olga["seat"], petr["seat"], third["seat"]) == ("1", "2", "3")
    assert issue("marshal", "olga").json() == olga
    ok(server.http.post(f"{match.path}/pause", headers=bearer(third["token"])))
    ok(match.post("/links/reissue", role="marshal", seat="1"))
    assert server.http.get(match.path, headers=bearer(olga["token"])).status_code == 401
    file = export(server, match.id)
    assert {each["actor"]["role"] for each in file["accesses"]} == {"captain", "referee"}
    assert [each["name"] for each in file["passes"] if each["name"]] == ["Olga", "Petr"]
    assert [issue("marshal", f"M{n}").status_code for n in range(29)][-2:] == [201, 422]


def test_the_releases_games_get_passes_and_keep_them(tmp_path, clock):
    clock.set(SEEN["now"])
    shutil.copy(RELEASED / "database.sqlite3", tmp_path / FILE_NAME)
    with another_server(tmp_path, clock) as server:
        for name in SEEN["games"]:
            game_id = file_of(name)["id"]
            file = export(server, game_id)
            assert players_with_a_pass(file) == everybody(file)
            assert "orders" in match_of(server, file).state("red/1")
            ok(send(server, file_of(name), replace=True))
            assert export(server, game_id)["passes"] == file["passes"]


def test_a_releases_file_gets_passes(server):
    file = file_of(next(iter(SEEN["games"])))
    ok(send(server, file))
    assert {each.actor.seat for each in read_game(server.backend, file["id"]).passes} == everybody(file)


@pytest.mark.parametrize(
    "damage",
    [{"actor": {"role": "referee", "seat": "7"}}, {"actor": {"role": "player", "seat": "red/77"}}, {"code": "x"}],
)
def test_a_file_with_a_damaged_pass_is_refused(server, damage):
    file = export(server, Match(server).id)
    file["passes"][0] |= damage
    assert "passes[0]" in send(server, file, replace=True).text
