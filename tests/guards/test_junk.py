"""Junk in each route's address, query, fields, body and headers gets a refusal or is taken. It never breaks anything."""

import json
from dataclasses import replace

import pytest

from app.rules.house_rules import Rules
from app.services.boards.editing import open_board
from app.services.desk.game_length import length_version
from app.services.game_files.reading import read_game_file
from tests.support.access_rules import role_for
from tests.support.forms import Markup
from tests.support.games import CASE_TOWN, new_game
from tests.support.junk import EFFORT, JUNK, as_bytes, junk_for, mangled, seeded
from tests.support.routes import every_route
from tests.support.worlds import World, finished, fought, planning, waiting

# These start a process, which is too slow for the short run.
SLOW = ("/boards/import", "/balance", "/trial", "/{board_id}/preview", "/{item}")
MAIN_PAGES = ("/desk", "/desk/log", "/desk/corrections", "/teams/{team_id}", "/map", "/organiser/games/{game_id}")
HEADERS = ["Accept-Language", "Idempotency-Key", "Content-Type", "If-None-Match", "Host", "Authorization", "Cookie"]
HEADER_JUNK = [b"", b"\xff\xfe", b"[", b"a:b:c", b"x" * 3000, b"cs;q=nan", b"multipart/form-data", b"Bearer \xe8"]
HEADER_JUNK += [b"pass=%00%ff; organiser=%00; duellist=\xe8; last_screen=%00; last_table=%00; street_game=%00%0d%0a"]
# The fields that are not in any form until a script or an earlier answer puts them there.
UNLISTED = {
    "POST /games/{game_id}/desk/length": {"events": ["long_knives"], "event_rounds": [7], "base_version": length_version(Rules())},
    "POST /api/v1/games": new_game(starts_at="2030-05-18T15:00", time_zone="UTC", breaks={"2": 1}, rules={"rounds": 5}),
    "POST /organiser/games/{game_id}/setup/players/preview": {"pasted": "team,player\nRed,Eva\nBlue,Jan"},
    "POST /organiser/games/{game_id}/setup/players/roster": {"teams": ["A", "B"], "players-0": ["Eva"], "players-1": ["Jan"]},
    "POST /organiser/games/{game_id}/theme/use": {"theme": "vikings"},
    "POST /organiser/new": {"name": "Sunday", "board": "file", "board_file": json.dumps(CASE_TOWN).encode(), "time_zone": "UTC"},
}  # fmt: skip


def belongs_to(scene, route):
    if "game_id" not in route.places or route.path.startswith("/organiser"):
        return scene is waiting
    return scene is not waiting and (scene is not finished or EFFORT > 1 or "ceremony" in route.path)


def plausible_asks(world, route, forms):
    """The forms of the game's own pages, where there are any, since they hold every value that is needed."""
    plain = world.ask(route)
    if "fight" in route.fields:
        plain = plain.but("fields", "fight", world.duellists[1].fight)
    if "revision" in route.fields:
        plain = plain.but(
            "fields", "revision", open_board(world.server.backend, world.board, world.organiser.id).revision
        )
    asks = [replace(plain, fields=plain.fields | UNLISTED.get(str(route), {}))]
    for action, fields in forms if route.method == "POST" else ():
        action += "/fights" if route.path.endswith("/fights") else ""
        if (places := route.places_in(action)) is not None and fields:
            asks.append(replace(plain, places=places, fields=fields))
    return asks[1:] * 3 + asks[:1]


def with_junk(ask, random):
    """Returns further headers too."""
    route = ask.route
    spots = [("fields", name) for name in {**route.fields, **ask.fields}] * 4
    spots += [("query", name) for name in route.query] * 4 + [("places", name) for name in route.places]
    part, name = random.choice([*spots, ("whole", None)])
    if part != "whole":
        value = getattr(ask, part).get(name)
        junk = mangled(value, random) if isinstance(value, bytes) else junk_for(value, random)
        if part == "fields" and not route.takes_json and random.random() < 0.05:
            junk = b"a file in place of a text"
        # The one field that names a place on the disk stays inside the test's own.
        return ask.but(part, name, f"{{own folder}}/x{junk}" if name == "folder" else junk), {}
    if route.method != "GET" and random.random() < 0.5:
        return replace(ask, raw=mangled(as_bytes(json.dumps(random.choice(JUNK))), random)), {}
    return ask, {random.choice(HEADERS): random.choice(HEADER_JUNK)}


@pytest.mark.parametrize("scene", [waiting, planning, fought, finished])
def test_no_junk_gives_a_500_then_or_later(server, scene):
    world, random, faults, statuses = World(server, scene), seeded(scene.__name__), [], set()

    def send(ask, more=None):
        # A connection that met a 500 is closed, and must not take the next request with it.
        headers = {"Connection": "close", **world.headers(role_for(ask.route)), **(more or {})}
        return ask.send(server.http, headers)

    pages = [ask for ask in world.pages() if belongs_to(scene, ask.route) and not ask.route.path.endswith(SLOW)]
    forms = [form for ask in pages for form in Markup(send(ask).text).forms]
    main_pages = [ask for ask in world.pages() if ask.route.path.endswith(MAIN_PAGES)]
    for route in every_route():
        if not belongs_to(scene, route):
            continue
        for _ in range(EFFORT // 10 if route.path.endswith(SLOW) else EFFORT * (6 if "/setup/" in route.path else 1)):
            ask, headers = with_junk(random.choice(plausible_asks(world, route, forms)), random)
            if folder := ask.fields.get("folder"):
                ask = ask.but("fields", "folder", folder.replace("{own folder}", str(server.folder)))
            answer = send(ask, random.choice([{}, {"HX-Request": "true"}, {"Accept": "text/html"}]) | headers)
            statuses.add(answer.status)
            if answer.status >= 500:
                faults.append(f"{ask} {headers}")
            elif world.has_changed and not route.path.endswith("/delete"):
                faults += [f"{each.url} after {ask}" for each in main_pages if send(each).status >= 500]
                read_game_file(
                    as_bytes(server.http.get(f"{world.match.path}/export", headers=world.headers("organiser")).text)
                )
            if answer.status < 400:
                world.undo(route)
    assert faults == []
    assert scene is finished or {200, 404, 422} <= statuses


def test_pages_that_show_the_servers_address_cope_with_any_host(server):
    world = World(server)
    showing = (
        "/addresses",
        "/second-phone",
        "/backups",
        "/organiser/phone",
        "/{table_id}",
        "/organiser/games/{game_id}",
    )
    for route in every_route():
        for host in ("x" * 3000, "localhost:99999", "[::1", "a:b:c", "") if route.path.endswith(showing) else ():
            answer = world.ask(route).send(server.http, {"Host": host, **world.headers(role_for(route))})
            assert answer.status < 500, (str(route), host)


@pytest.mark.database("postgresql")
def test_what_postgresql_cannot_store_never_reaches_it(server):
    """It takes no NUL in a text, and no number beyond its column's type. Either would pass for a failed database."""
    world, faults = World(server), []
    for route in every_route():
        plain = world.ask(route)
        spots = [("places", name) for name in route.places if name != "game_id" or route.path.endswith("/export")]
        spots += [("query", name) for name in route.query] + [("fields", name) for name in route.fields]
        for part, name in spots if not route.path.endswith(SLOW) else ():
            value = getattr(plain, part).get(name)
            junk = 2**63 if isinstance(value, int) else ["a\0b"] if isinstance(value, list) else "a\0b"
            ask = plain.but(part, name, junk)
            if ask.send(server.http, {"Connection": "close", **world.headers(role_for(route))}).status >= 500:
                faults.append(str(ask))
            elif world.has_changed:
                world.undo(route)
    for cookie in ("last_table", "street_game", "duellist", "organiser"):
        assert server.http.get("/duel", headers={"Cookie": f"{cookie}=a%00b"}).status_code == 200
    assert faults == []
