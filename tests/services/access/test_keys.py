import pytest

from app.services.access.organisers import list_organisers
from tests.support.games import bearer, events, new_game, ok
from tests.support.moving import OWNER, export, organiser_client, send


@pytest.fixture
def troop(server):
    ok(organiser_client(server).post("/organiser/keys", data={"name": " 3.  oddíl "}))
    return list_organisers(server.backend)[0]


def create(server, key, name):
    return server.http.post("/api/v1/games", json=new_game(name=name), headers=bearer(key))


def test_each_organiser_sees_only_their_own_games(server, match, troop):
    theirs = ok(create(server, troop.key, "Their game")).json()["id"]
    guest, owner = server.client(), organiser_client(server)
    assert guest.post("/join", data={"token": troop.key}).headers["location"] == "/organiser"
    for browser, own, other in ((guest, theirs, match.id), (owner, match.id, theirs)):
        for listing in ("/organiser", "/organiser/backups"):
            text = ok(browser.get(listing)).text
            assert (own in text, other in text) == (True, False)
        for page in ("", "/export"):
            assert [browser.get(f"/organiser/games/{each}{page}").status_code for each in (own, other)] == [200, 404]
    assert server.http.get(f"/api/v1/games/{theirs}/export", headers=OWNER).status_code == 404
    taken = send(server, export(server, match.id), bearer(troop.key), replace=True)
    assert (taken.status_code, taken.json()["code"]) == (409, "game_of_another_organiser")


def test_keys_and_folders_are_the_owners_alone(server, troop, tmp_path):
    guest = organiser_client(server, troop.key)
    assert guest.get("/organiser/keys").status_code == 403
    for path in ("keys", f"keys/{troop.id}/withdraw", f"keys/{troop.id}/give", "backups/second-folder"):
        assert guest.post(f"/organiser/{path}", data={"name": "x", "folder": str(tmp_path)}).status_code == 403
    assert str(tmp_path) not in guest.get("/organiser/backups").text
    assert str(tmp_path) in organiser_client(server).get("/organiser/backups").text


def test_a_withdrawn_key_opens_nothing_and_a_new_one_opens_the_same_games(server, troop):
    game_id, owner = ok(create(server, troop.key, "Their game")).json()["id"], organiser_client(server)
    ok(owner.post(f"/organiser/keys/{troop.id}/withdraw"))
    assert create(server, troop.key, "Another").status_code == 401
    ok(server.http.get(f"/api/v1/games/{game_id}"))

    ok(owner.post(f"/organiser/keys/{troop.id}/give"))
    [renewed] = list_organisers(server.backend)
    ok(owner.post(f"/organiser/keys/{troop.id}/give"))
    assert export(server, game_id, bearer(renewed.key))["id"] == game_id
    assert organiser_client(server, troop.key).get("/organiser").status_code == 401


def test_a_name_is_needed_and_is_given_once(server, troop):
    owner = organiser_client(server)
    names = (" ", "x" * 41, "3. ODDÍL")
    assert [owner.post("/organiser/keys", data={"name": name}).status_code for name in names] == [422, 422, 409]
    assert owner.post("/organiser/keys/nobody/give").status_code == 404
    assert list_organisers(server.backend) == [troop]


def test_a_withdrawn_key_ends_its_open_page(server, troop):
    game = ok(create(server, troop.key, "Their game")).json()
    with organiser_client(server, troop.key).stream("GET", f"/organiser/games/{game['id']}?live=stream") as response:
        names = (name for name, _ in events(response) if name != "beat")
        assert next(names) == "view"
        ok(organiser_client(server).post(f"/organiser/keys/{troop.id}/withdraw"))
        ok(server.http.post(f"/api/v1/games/{game['id']}/start", headers=bearer(game["referee_token"])))
        assert list(names) == ["gone"]
