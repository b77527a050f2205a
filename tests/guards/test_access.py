"""Every route with every role, against the table in tests/support/access_rules.py."""

import sqlite3
from contextlib import closing

import pytest
from fastapi.routing import iter_route_contexts

from app.web.middleware.request_guard import HEADERS
from tests.support.access_rules import ANYONE, RULES, role_for
from tests.support.routes import Route, every_route
from tests.support.worlds import World

FRAMEWORKS_OWN = [Route("GET", "/openapi.json"), Route("GET", "/static/{name}")]
ROUTES = [*every_route(), *FRAMEWORKS_OWN]
GUARDED = [route for route in ROUTES if RULES.get(str(route), ANYONE) != ANYONE]


@pytest.fixture
def world(server):
    return World(server)


def is_turned_away(answer):
    """Another organiser's game, board or theme is said not to exist."""
    return answer.status in (401, 403) or answer.code in ("unknown_game", "unknown_board", "unknown_theme")


def everything_stored(server):
    """But for the marks of backups that are due, which change by themselves."""
    with closing(sqlite3.connect(next(server.folder.glob("*.sqlite3")))) as database:
        tables = [name for (name,) in database.execute("select name from sqlite_master where type = 'table'")]
        columns = dict.fromkeys(tables, "*") | {"game": "id, owner, revision, setup, play"}
        return {table: database.execute(f"select {columns[table]} from {table}").fetchall() for table in tables}


def test_every_route_has_a_rule_and_every_rule_a_route(server):
    served = {
        f"{method} {each.path_format}" if each.methods else f"GET {each.path}/{{name}}"
        for each in iter_route_contexts(server.app.routes)
        for method in (each.methods or {"GET"}) - {"HEAD"}
    }
    assert served - set(RULES) == set(), "say in tests/support/access_rules.py who may use these"
    assert set(RULES) == served == set(map(str, ROUTES))


def test_whoever_a_rule_does_not_name_is_turned_away_and_changes_nothing(server, world):
    roles, let_in = world.roles, []
    before = everything_stored(server)
    for route in GUARDED:
        ask = world.ask(route)
        for role in set(roles) - set(RULES[str(route)]):
            if not is_turned_away(answer := ask.send(server.http, world.headers(role))):
                let_in.append((str(route), role, answer.status))
    assert let_in == []
    assert everything_stored(server) == before


def test_whoever_a_rule_names_is_let_in_and_every_answer_is_hardened(server, world):
    server.app.state.site.demo_game_id, faults = None, []
    for route in ROUTES:
        roles = RULES[str(route)]
        for role in ["nobody"] if roles == ANYONE else roles:
            answer = world.ask(route, token=world.match.tokens["red"]).send(server.http, world.headers(role))
            if is_turned_away(answer) or answer.status >= 500:
                faults.append((str(route), role, answer.status, answer.code))
            assert {name: answer.headers.get(name.lower()) for name in HEADERS} == HEADERS
            if roles != ANYONE and not {"no-store", "private,"} & set(answer.headers["cache-control"].split()):
                faults.append((str(route), "a shared cache may keep it"))
            world.undo(route)
    assert faults == []


def test_pages_take_only_cookies_and_the_api_only_its_header(server, world):
    """So another site can neither ride on the API with a visitor's cookies, nor does the API need a check of origin."""
    for route in GUARDED:
        wrong_place = "Cookie" if route.path.startswith(("/api/", "/metrics")) else "Authorization"
        answer = world.ask(route).send(server.http, {wrong_place: world.headers(role_for(route))[wrong_place]})
        if "nobody" in RULES[str(route)]:
            assert "placements" not in answer.text
        else:
            assert is_turned_away(answer), str(route)


def test_another_site_changes_nothing_with_a_visitors_cookies(server, world):
    """Its writes are refused, and whatever it may link to or embed only reads."""
    before = everything_stored(server)
    for route in ROUTES:
        headers = world.headers(role_for(route))
        if route.method == "GET" and not route.path.endswith("/preview"):
            answer = world.ask(route).send(server.http, headers | {"Origin": "http://other.test"})
            assert "access-control-allow-origin" not in answer.headers
        elif route.method != "GET" and not route.path.startswith("/api/"):
            for origin in ("null", f"http://127.0.0.1:{server.port + 1}", f"{server.url}.other.test"):
                assert world.ask(route).send(server.http, headers | {"Origin": origin}).code == "other_site", str(route)
    assert everything_stored(server) == before
