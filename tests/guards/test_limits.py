"""A limit that docs/reliability.md states lets its own number through, and refuses one more in clear words."""

import socket
from contextlib import ExitStack

import pytest

from app.services.desk.troop import people
from tests.support.access_rules import role_for
from tests.support.duels import Player
from tests.support.games import Match, bearer, events, new_game, ok
from tests.support.moving import OWNER, another_server
from tests.support.routes import Ask, every_route
from tests.support.servers import ORGANISER_KEY, eventually
from tests.support.worlds import World, carrying


def team(number, name="Team", players=("Eva",)):
    return {"id": f"t{number}", "name": name if number == 0 else f"Team {number}", "players": list(players)}


def town(streets):
    listed = [{"id": str(number), "name": f"Street {number}"} for number in range(streets)]
    return {"name": "Town", "hub": {"name": "Hub", "streets": ["0"]}, "streets": listed}


def nested(levels):
    return {"in": nested(levels - 1)} if levels > 1 else {}


GAME_LIMITS = {
    "a game's name": (120, lambda size: {"name": "ř" * size}),
    "a team's name": (40, lambda size: {"rosters": [team(0, "ř" * size), team(1)]}),
    "a nickname": (40, lambda size: {"rosters": [team(0, players=["ř" * size]), team(1)]}),
    "teams": (8, lambda size: {"rosters": list(map(team, range(size)))}),
    "players": (20, lambda size: {"rosters": [team(0, players=map(str, range(size))), team(1)]}),
    "cards": (30, lambda size: {"rosters": [team(0) | {"deck": {"soldier": size - 1, "mole": 1}}, team(1)]}),
    "rounds": (99, lambda size: {"rules": {"rounds": size}}),
    "streets": (1000, lambda size: {"map": town(size)}),
    "nesting": (32, lambda size: {"map": town(2) | {"notes": nested(size - 2)}}),
}


def test_the_limits_of_a_new_game(server):
    for what, (limit, settings) in GAME_LIMITS.items():
        most, more = (
            server.http.post("/api/v1/games", json=new_game(**settings(size)), headers=OWNER)
            for size in (limit, limit + 1)
        )
        assert (what, most.status_code, more.status_code) == (what, 201, 422)
        assert str(limit) in more.json()["detail"]


def test_the_limits_hold_in_a_game_under_way_by_page_and_by_api(server):
    match = Match(server, rosters=[team(0, players=map(str, range(18))), team(1)])

    def by_page(path, **fields):
        return server.http.post(f"/games/{match.id}/desk{path}", data=fields, headers=carrying(match.tokens["referee"]))

    for letter, post, announcing, joining in (
        ("a", match.post, "/announcements", "/players/join"),
        ("b", by_page, "/messages", "/people/join"),
    ):
        ok(post(announcing, text=letter * 300))
        assert "300" in post(announcing, text=letter * 301).json()["detail"]
        assert "40" in post(joining, team="t0", name=letter * 41).json()["detail"]
        ok(post(joining, team="t0", name=letter * 40))
    for refused in (
        match.post("/players/join", team="t0", name="Jan"),
        by_page("/people/move", player="t1/1", team="t0"),
    ):
        assert (refused.json()["code"], "20" in refused.json()["detail"]) == ("team_full", True)
    answers = [match.post("/cards/add", team="t0", rank="mole") for _ in range(18, 31)]
    assert [answer.status_code for answer in answers] == [200] * 12 + [422]
    assert "30" in answers[-1].json()["detail"]


@pytest.mark.parametrize(("key", "megabytes"), [("not-a-key", 1), (ORGANISER_KEY, 24)])
def test_too_large_a_body_is_refused_whether_or_not_it_says_so(server, key, megabytes):
    limit = megabytes * 2**20
    for path in ("/join", "/api/v1/games", "/organiser/boards/import" if megabytes == 1 else "/organiser/new"):
        with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
            headers = {"Host": "game.test", "Content-Length": limit + 1, **carrying(key)}
            head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            connection.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 413", "before any of it is sent"

    def post(size):
        return server.http.post("/api/v1/games", content=iter([b" " * (size - 2), b"{}"]), headers=bearer(key))

    assert post(limit).status_code in (401, 422)
    assert post(limit + 1).json()["detail"] == f"The request is larger than the limit of {megabytes} MB."


def test_every_route_that_reads_json_refuses_deep_nesting(server):
    world = World(server)
    for route in every_route():
        for depth in (33, 200_000) if route.takes_json else ():
            ask = Ask(route, world.ask(route).places, {}, {}, b"[" * depth + b"]" * depth)
            answer = ask.send(server.http, world.headers(role_for(route)))
            assert (str(route), answer.status, answer.code) == (str(route), 422, "nested_too_deep")


def test_streams_over_the_limit_are_refused_while_pages_and_saves_go_on(tmp_path, clock):
    with another_server(tmp_path, clock, max_streams=3) as server, ExitStack() as stack:
        match = Match(server)
        paths = [
            f"{match.path}/events",
            f"/games/{match.id}/map?live=stream",
            f"{Player(server).open().path}?live=stream",
        ]
        opened = [stack.enter_context(server.http.stream("GET", path)) for path in paths]
        streams = [events(response) for response in opened]
        assert [next(stream)[0] for stream in streams] == ["state", "view", "view"]

        def status_of(path):
            with server.http.stream("GET", path) as response:
                return response.status_code

        assert list(map(status_of, paths)) == [429] * 3
        assert server.http.get(paths[0]).json()["code"] == "too_many_streams"
        ok(server.http.get(f"/games/{match.id}/map?live=view"))
        match.place("red", soldier="a")
        assert '"saved":true' in next(streams[0])[1]
        opened[1].close()
        eventually(lambda: status_of(paths[1]) == 200)


@pytest.mark.database("sqlite")
def test_a_team_that_has_had_too_many_is_told_that_limit_and_not_its_size(match, monkeypatch):
    monkeypatch.setattr(people, "MAX_EVER", 8)
    ok(match.post("/players/leave", player="red/1"))
    joining = match.post("/players/join", team="red", name="Jan").json()["detail"]
    assert "no new player. Counting those who have left, the most allowed in a game is 8." in joining
    adding = match.post("/cards/add", team="red", rank="mole").json()["detail"]
    assert "no new card. Counting retired ones, the most allowed in a game is 8." in adding
