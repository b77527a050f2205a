"""Exporting and importing a game, and looking at all its pages."""

import json
import re
from contextlib import closing, contextmanager
from pathlib import Path

from app.resources import modules_in
from app.services.game_files.exporting import every_game, export_game
from app.services.game_files.reading import read_game_file
from tests.support.games import Match, bearer, ok
from tests.support.servers import ORGANISER_KEY, Server

FIXTURES = Path(__file__).parents[1] / "store/fixtures"
OWNER = bearer(ORGANISER_KEY)


def fixture_file():
    return json.loads((FIXTURES / "format-1.json").read_text("utf-8"))


def export(server, game_id, headers=OWNER):
    return ok(server.http.get(f"/api/v1/games/{game_id}/export", headers=headers)).json()


def send(server, file, headers=OWNER, **params):
    content = file if isinstance(file, bytes) else json.dumps(file)
    return server.http.post("/api/v1/games/import", content=content, headers=headers, params=params)


def assert_games_can_be_restored(backend):
    """Whatever state a test has left its games in, an import must not take their backups for damaged."""
    with closing(backend.database):
        for game_id, *_ in every_game(backend)[:3]:
            read_game_file(export_game(backend, game_id, owner=None).to_bytes())


def match_of(server, file):
    """The game of a file, driven with the tokens that the file holds."""
    match = Match.__new__(Match)
    match.server, match.id, match.path = server, file["id"], f"/api/v1/games/{file['id']}"
    match.tokens = {
        each["actor"]["seat"] if each["actor"]["role"] == "captain" else "referee": each["token"]
        for each in file["accesses"]
    }
    for each in file.get("passes", ()):
        match.tokens[each["actor"]["seat"] if each["actor"]["role"] == "player" else "marshal"] = each["token"]
    return match


def organiser_client(server, key=ORGANISER_KEY):
    return server.client(cookies={"organiser": key})


@contextmanager
def another_server(folder, clock, **settings):
    server = Server(folder, clock, **settings).start()
    try:
        yield server
    finally:
        server.stop()


def pages_of(match):
    """The status of every GET route of a game, each asked for by a role that may see it."""
    team = next(role for role in match.tokens if role != "referee")
    known = {"game_id": match.id, "team_id": team, "round_number": 1, "number": 1}
    statuses = {}
    for module in (*modules_in("app.web.screens"), *modules_in("app.web.api")):
        for route in module.router.routes:
            names = set(re.findall(r"{(\w+)", route.path))
            if "GET" in route.methods and "game_id" in names and names <= set(known) and "/events" not in route.path:
                token = match.tokens[team if route.path.startswith("/games/{game_id}/teams") else "referee"]
                headers = {"Cookie": f"organiser={ORGANISER_KEY}; pass={token}", "Connection": "close", **bearer(token)}
                statuses[route.path] = match.server.http.get(route.path.format(**known), headers=headers).status_code
    return statuses
