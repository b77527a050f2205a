import re
from dataclasses import astuple

import pytest

from app.web.bundles.assets import MODULES, STATIC, packed
from app.web.bundles.doorsteps import captains_doorstep
from app.web.bundles.script_joining import join_modules
from tests.support.games import Match, events
from tests.support.servers import eventually


def test_a_captain_needs_only_files_that_the_joining_page_holds(server, match):
    client, path = match.screen("red")
    needed = re.findall(r'<(?:script src|link rel="stylesheet" href)="(.+?)"', client.get(path).text)
    named = {file for address in needed for file in address.split("/", 3)[3].removeprefix(MODULES).split(",")}
    held = ",".join(name.removeprefix(MODULES) for name in astuple(captains_doorstep())).split(",")
    assert len(needed) == 4
    assert named ^ set(held) == {"js/captain/doorstep.js", "js/older/stand-ins.js", "js/older/has-marks.js"}
    assert all("immutable" in client.get(address).headers["cache-control"] for address in needed)


def test_joined_style_sheets_keep_their_order_and_their_fonts(server):
    sheets = [f'<link rel="stylesheet" href="/static/css/{name}.css">' for name in ("map", "tokens", "base")]
    for_paper = '<link rel="stylesheet" href="/static/css/game.css" media="print">'
    addresses = re.findall(r'href="(.+?)"', packed(f"{sheets[0]}\n{sheets[1]}{for_paper}{sheets[2]}"))
    assert [each.split("/", 3)[3] for each in addresses] == ["css/map.css,css/tokens.css", "game.css", "css/base.css"]
    fonts = re.findall(r'url\("(.+?)"\)', server.http.get(addresses[0]).text)
    assert len(fonts) == 6
    assert server.http.get(fonts[-1]).content == (STATIC / "vendor/bitter/bitter-latin-700-normal.woff2").read_bytes()


def test_an_old_version_gets_todays_file_which_is_not_kept(server):
    response = server.http.get("/assets/000000000000/css/base.css")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize(
    "name",
    [
        "css/none.css",
        "..%2Fsettings.py",
        "css/base.css,js/page.js",
        "icon.svg,icon.svg",
        "modules/css/base.css",
        "",
        "%00",
    ],
)
def test_only_static_files_are_assets(server, name):
    assert server.http.get(f"/assets/1/{name}").status_code == 404


@pytest.mark.parametrize(
    "source",
    [
        "export let changing = 1;",
        "export default 1;",
        'import * as all from "./b.js";',
        'const later = import("./b.js");',
        'import { a } from "./a.js";',
        'import { c } from "./missing.js";',
    ],
)
def test_modules_that_cannot_be_joined_are_left_to_the_browser(source):
    assert join_modules(["a.js"], {"a.js": source, "b.js": ""}.get) is None


def test_joined_modules_run_once_each_in_order_with_their_own_names(browser):
    files = {
        "a.js": 'import { count as next } from "./in/b.js";\nimport "./c.js";\nconst name = "a";\n  // why\nran.push(name + next());',
        "in/b.js": "let name = 0;\nran.push(`b\n  // kept`);\nexport function count() {\n  return ++name;\n}",
        "c.js": 'import {\n  count,\n} from "/static/in/b.js";\nconst name = await "c";\nran.push(name + count());',
    }
    page = browser.new_page()
    ran = page.evaluate(f"async () => {{ const ran = []; {join_modules(['a.js', 'c.js'], files.get)}; return ran; }}")
    page.close()
    assert ran == ["b\n  // kept", "c1", "a2"]


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_stream_is_compressed_for_those_who_can_read_that(match, encoding):
    client, path = match.screen("red")
    with client.stream("GET", f"{path}?live=stream", headers={"Accept-Encoding": encoding}) as response:
        views = (html for name, html in events(response) if name == "view")
        assert 'data-phase="planning"' in next(views)
        match.fight()
        assert 'data-phase="reporting"' in next(views)
        assert response.headers.get("content-encoding", "identity") == encoding


def test_a_stream_leaves_out_a_first_view_that_the_page_has(match):
    client, path = match.screen("red")
    topics = match.server.app.state.site.broadcaster._topics
    known = client.get(path, params={"live": "view"}).headers["etag"]
    with client.stream("GET", path, params={"live": "stream", "known": known}) as response:
        eventually(lambda: any(topic.frame for topic in topics.get(match.id, {}).values()))
        match.fight()
        assert 'data-phase="reporting"' in next(html for name, html in events(response) if name == "view")


def test_the_scenery_comes_after_the_planner(server, devices):
    match = Match(server, map=None)
    client, path = match.screen("red")
    assert 'class="map-buildings"' not in client.get(path).text
    devices.join(match, "red").wait_for_selector(".map-scenery .map-buildings path")
