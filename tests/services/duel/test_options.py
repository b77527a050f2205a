"""Who may open a duel's table, how many, and with which deck."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.services.access.organisers import NewOrganiser, add_organiser
from app.services.duel.opening import KEPT_SECONDS
from app.services.duel.progress import IDLE_SECONDS
from app.services.duel.views import list_tables
from tests.support.duels import Player, deck_document, seat_players
from tests.support.games import Match, ok
from tests.support.servers import ORGANISER_KEY


@pytest.fixture
def organiser(server):
    player = Player(server)
    ok(player.http.post("/join", data={"token": ORGANISER_KEY}))
    return player


def admit(organiser, guests="anyone", tables=50):
    return organiser.http.post("/organiser/duel/guests", data={"guests": guests, "tables": tables})


def is_there(player):
    return player.http.get(player.path).status_code == 200


def test_the_organiser_decides_who_may_open_a_table(server, organiser):
    guest, game = Player(server), Match(server, start=False)
    assert admit(guest, "nobody").status_code == 401
    assert {admit(organiser, *wrong).status_code for wrong in (["all"], ["anyone", 0], ["anyone", 501])} == {422}
    ok(admit(organiser, "from_street_game"))
    for game_id in ("", "nosuchgame", game.id):
        assert guest.try_open(game=game_id).json()["code"] == "duel_needs_street_game"
    assert 'id="barred"' in guest.http.get("/duel").text
    ok(game.post("/start"))
    for address in (f"/duel?game={game.id}", "/duel"):
        assert f'name="game" value="{game.id}"' in guest.http.get(address).text
    guest.open(game=game.id)
    ok(admit(organiser, "nobody"))
    assert guest.try_open(game=game.id).json()["code"] == "duel_guests_barred"
    guest.path = organiser.open(side="none").path
    guest.sit(0)


def test_another_organiser_opens_tables_but_neither_sees_the_rest_nor_sets_options(server, organiser):
    ok(admit(organiser, "nobody"))
    other = Player(server)
    ok(other.http.post("/join", data={"token": add_organiser(server.backend, NewOrganiser(name="Owls")).key}))
    organiser.open()
    (view,) = list_tables(server.backend)
    assert view.code not in ok(other.http.get("/organiser/duel")).text
    for action in ("guests", "deck", "deck/restore", f"tables/{view.id}/close"):
        assert other.http.post(f"/organiser/duel/{action}").status_code == 403
    assert is_there(other.open())


def test_guests_tables_are_bounded_and_only_idle_ones_make_room(server, clock, organiser):
    ok(admit(organiser, tables=2))
    friends, waiting, late = seat_players(server, 2), Player(server).open(), Player(server)
    organiser.open()
    clock.advance(IDLE_SECONDS - 1)
    assert late.try_open().status_code == 429
    clock.advance(1)
    late.open()
    assert [is_there(each) for each in (friends[0], waiting, organiser, late)] == [True, False, True, True]
    assert "last-table" in late.http.get("/duel").text and "last-table" not in waiting.http.get("/duel").text
    clock.advance(KEPT_SECONDS + 3600)
    late.open()
    assert len(list_tables(server.backend)) == 1


def test_a_rush_of_guests_cannot_pass_the_bound(server, organiser):
    ok(admit(organiser, tables=2))
    guests = [Player(server) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda each: each.try_open().status_code, guests)) == [303] * 2 + [429] * 4


def test_a_double_tap_opens_one_table_and_its_host_or_the_organiser_closes_it(server, organiser):
    host, other, key = Player(server), Player(server), {"Idempotency-Key": "tap"}
    assert {host.try_open(**wrong).status_code for wrong in ({"seats": 3}, {"seats": 10**30}, {"side": "c"})} == {422}
    assert host.open(headers=key).path == host.open(headers=key).path != other.open(headers=key, bots=True).path
    ok(host.post("close"))
    (view,) = list_tables(server.backend)
    assert view.code in organiser.http.get("/organiser/duel").text
    assert other.http.post(f"/organiser/duel/tables/{view.id}/close").status_code == 401
    ok(organiser.http.post(f"/organiser/duel/tables/{view.id}/close"))
    assert not is_there(host) and not is_there(other)


def test_an_uploaded_deck_serves_new_tables_and_open_ones_keep_theirs(server, organiser):
    def upload(content):
        return organiser.http.post("/organiser/duel/deck", files={"deck": ("deck.json", content)})

    old, document = Player(server).open(bots=True), deck_document()
    document["factions"][0]["name"] = "<Owls> 100%"
    assert [upload(wrong).status_code for wrong in (b"", b"[]", b"\xff\xfe\x00", b" " * 300_000)] == [
        422,
        422,
        422,
        413,
    ]
    assert organiser.http.post("/organiser/duel/deck").json()["code"] == "duel_deck_missing"
    assert organiser.http.get("/organiser/duel/deck.json").json() == deck_document()
    ok(upload(json.dumps(document).encode()))
    assert organiser.http.get("/organiser/duel/deck.json").json() == document
    new = Player(server).open(bots=True)
    ok(organiser.http.post("/organiser/duel/deck/restore"))
    screens = [each.sees() for each in (old, new, Player(server).open(bots=True))]
    assert ["&lt;Owls&gt; 100%" in screen for screen in screens] == [False, True, False]
    assert "<Owls>" not in screens[1]
