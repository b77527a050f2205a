"""Names and messages stay text: in HTML, SVG, streams, headers, spreadsheets and file names."""

import csv
import html
import json
import re
from urllib.parse import unquote

import pytest

from app.reading import tidy
from app.services.access.organisers import NewOrganiser, add_organiser
from app.web.bundles.assets import joining_script
from app.web.bundles.doorsteps import captains_doorstep
from app.web.bundles.player_files import DOORSTEP
from tests.support import hostile
from tests.support.access_rules import role_for
from tests.support.forms import Markup
from tests.support.games import events, ok
from tests.support.hostile import MARKUP, MESSAGE
from tests.support.routes import every_route
from tests.support.servers import eventually
from tests.support.worlds import World

SAMPLES = {"street": hostile.NEAR, "team": hostile.FIRST, "players": [f"{hostile.FIRST}/1"], "each": "player"}


@pytest.fixture
def world(server):
    made = World(server, hostile.planning, **hostile.SETTINGS)
    made.new_board(hostile.TOWN)
    add_organiser(server.backend, NewOrganiser(name=MARKUP))
    return made


def faults_in(answer):
    """Markup that came from a name, or that the security policy would have to allow beyond its one hash."""
    faults = [name for name, value in answer.headers.items() if name == "x-added" or re.search("[<>]", value)]
    if "json" in answer.headers.get("content-type", "") or answer.text.startswith(("{", "\ufeff")):
        return faults
    text = answer.text
    for own in (
        f"<script>{joining_script()}</script>",
        f"<script>{captains_doorstep().script}</script>",
        f"<style>{captains_doorstep().style}</style>",
        f'<script type="module">{DOORSTEP.script}</script>',
        f"<style>{DOORSTEP.style}</style>",
    ):
        text = text.replace(own, "")
    for tag, attributes in Markup(text).tags:
        if tag in ("xx", "style") or (
            tag == "script" and "src" not in attributes and attributes.get("type") != "application/json"
        ):
            faults.append(f"<{tag}>")
        faults += [f"{tag} {name}" for name in attributes if name.startswith(("hx-on", "on")) or name == "style"]
        if "data-json" in attributes:
            json.loads(attributes["data-json"])
    return faults + re.findall(r"&amp;lt;xx|&amp;#34;|</script>49", answer.text)


def test_no_page_takes_a_name_for_markup(server, world):
    faults, showing = {}, set()

    def look(ask, **headers):
        answer = ask.send(server.http, world.headers(role_for(ask.route)) | headers)
        if found := faults_in(answer) + [answer.status] * (answer.status >= 500):
            faults[str(ask)] = found[:3]
        if MARKUP in html.unescape(answer.text):
            showing.add(ask.route.path)

    for route in every_route():
        if route.method == "GET" and "game_id" not in route.places and not route.path.endswith("/preview"):
            look(world.ask(route, board=world.board, street=hostile.NEAR, game=MARKUP, show=MARKUP, back=MESSAGE))
    hostile.fight(world.match)
    for ask in world.pages(**SAMPLES):
        look(ask)
    # Refusals repeat what they were sent.
    typed = dict.fromkeys(("street", "team", "player", "card", "token", "code"), MARKUP)
    for route in every_route():
        if not route.path.startswith("/api/") and typed.keys() & route.fields.keys():
            look(
                world.ask(route, **typed),
                **{"HX-Request": "true"} if route.path != "/join" else {"Accept": "text/html"},
            )
    world.match.publish()
    for ask in world.pages(**SAMPLES):
        if ask.route.path.endswith(("/map", "/chronicle", "/ceremony", "/diplomas", "/{team_id}")):
            look(ask)
    assert faults == {}
    assert len(showing) > 30


def test_a_message_cannot_end_or_add_an_event(server, world):
    match = world.match
    for path, role in (
        (f"{match.path}/events", "nobody"),
        (f"/games/{match.id}/teams/{hostile.FIRST}?live=stream", "captain"),
    ):
        with server.http.stream("GET", path, headers=world.headers(role)) as response:
            stream = ((name, data) for name, data in events(response) if name != "beat")
            name, data = next(stream)
            assert tidy(MESSAGE) in (json.loads(data)["announcement"] if name == "state" else html.unescape(data))
            ok(match.post("/announcements", text=f"Next for {role}"))
            assert next(stream)[0] == name


def test_files_get_harmless_names_and_no_formulas(server, world):
    hostile.fight(world.match)
    world.match.publish()
    downloads = {}
    for route in every_route():
        if route.method == "GET" and route.path.endswith(("/export", "/download", ".csv", ".json")):
            answer = world.ask(route).send(server.http, world.headers("organiser"))
            names = re.findall(r"filename\*?=(?:UTF-8'')?\"?([^;\"]+)", answer.headers["content-disposition"])
            assert names and all(re.fullmatch(r"\w[\w-]*\.(json|csv|html)", unquote(name)) for name in names), names
            downloads[names[0]] = answer.text
    cells = [cell for row in csv.reader(downloads["results.csv"].splitlines(), delimiter=";") for cell in row]
    assert any(MARKUP in cell for cell in cells) and not any(cell.startswith(("=", "@")) for cell in cells)
    backups = eventually(lambda: list(server.settings.backup_dir.rglob("round-02*.json")))
    assert all(re.fullmatch(r"[\w.-]+", part) for part in backups[0].relative_to(server.folder).parts)
