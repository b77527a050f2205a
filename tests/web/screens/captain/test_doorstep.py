import re

import pytest
from playwright.sync_api import expect

from app.maps.drawing import map_key
from app.services.core.games import read_game
from app.web.render.map_sketch import map_sketch
from app.web.screens.captain._doorstep import holdings, shortened
from tests.support.devices import PHONE, snap
from tests.support.games import Match
from tests.support.pages import Captain
from tests.support.towns import crowded_town
from tests.web.test_older_browsers import WITHOUT_NEW_FUNCTIONS

pytestmark = pytest.mark.database("sqlite")


def knock(server, token, version=None, language="en"):
    headers = {"Doorstep": version or holdings("en")["version"], "HX-Request": "true", "Accept": "text/html"}
    return server.client().post("/join", data={"token": token}, headers={**headers, "Accept-Language": language})


def test_a_captain_plans_and_sends_with_nothing_but_the_doorstep_and_its_answer(devices, server):
    match = Match(server, map=None)
    street = read_game(server.backend, match.id).town.hub.streets[0]
    page, held, asked = devices.open("about:blank", PHONE, script=WITHOUT_NEW_FUNCTIONS), [], []
    for late in ("**/map.svg", "**/htmx.min.js"):
        page.route(late, lambda route: held.append(route), times=1)
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.phone_url}/join#{'x' * 24}")
    expect(page.locator("#fault")).to_be_visible()
    page.fill("[name=token]", f"{server.phone_url}/join#{match.tokens['red']}")
    page.keyboard.press("Enter")

    captain = Captain(page)
    captain.choose("soldier")
    captain.tap_on_map(street)
    captain.send()
    assert [each.street for each in read_game(server.backend, match.id).sheet("red").placements] == [street]
    assert page.url == f"{server.phone_url}/games/{match.id}/teams/red" and page.url not in asked
    assert not [address for address in asked if re.search(r"\.css|modules/", address)]
    expect(page.locator("html[data-marked] [data-sketch]")).to_be_visible()

    # The real map comes in the middle of a choice.
    captain.choose("commander")
    offered = len(captain.offered())
    snap(page, "sketch")
    for route in held:
        route.continue_()
    expect(page.locator("[data-complete] .map:not([data-sketch]) .map-scenery")).to_be_attached()
    expect(page.locator(".map-offer .map-badge")).to_have_count(offered)
    expect(page.locator(f'[data-pin="{street}"]')).to_have_text("2")
    snap(page, "after-the-sketch")
    captain.tap_on_map(street)
    expect(page.locator(f'[data-pin="{street}"]')).to_have_text("4")


def test_the_answer_with_its_stock_put_back_is_the_usual_page_but_for_the_map(server, match):
    answer, stock = knock(server, match.tokens["red"]), holdings("en")["stock"]
    whole = re.sub(r"<!--(\d+)-(\d+)-->", lambda run: "\n".join(stock[int(run[1]) : int(run[2])]), answer.text)
    client, path = match.screen("red")

    def body(page):
        return re.sub(r'(?s)<svg class="map".*?</svg>', "", page.partition("</head>")[2])

    assert answer.headers["content-location"] == path
    assert body(whole) == body(client.get(path).text)
    assert not re.search('id="(planner|fight|symbol-circle)"', answer.text)


def test_only_whole_lines_of_the_stock_are_left_out():
    stock = ["<p>the first line</p>", "<p>the second line</p>", "<hr>"]
    page = [stock[0], stock[1], "own", f"{stock[0]}!", stock[2], stock[1]]
    assert shortened("\n".join(page), stock).split("\n") == ["<!--0-2-->", "own", page[3], "<hr>", "<!--1-2-->"]


@pytest.mark.parametrize(
    ("role", "doorstep"), [("red", {"version": "older"}), ("red", {"language": "cs"}), ("referee", {})]
)
def test_a_doorstep_that_holds_the_wrong_things_is_sent_on(server, match, role, doorstep):
    answer = knock(server, match.tokens[role], **doorstep)
    assert (answer.headers["hx-redirect"], answer.text) == (match.screen(role)[1], "")
    assert answer.cookies["pass"] == match.tokens[role]


def test_a_wrong_code_does_not_bring_the_doorsteps_files_again(server):
    answer = knock(server, "22222222")
    assert answer.status_code == 401 and 'value="22222222"' in answer.text and "<script" not in answer.text


def test_a_sketch_has_every_street_in_the_boards_order_with_its_name_or_number():
    town = crowded_town()
    numbers = {name: str(number) for number, name in map_key(town)}
    for street, (outline, _, _, name) in zip(town.streets, map_sketch(town)["streets"], strict=True):
        rows = name[5:] or [street.name]
        assert re.fullmatch(r"(M[-\d l]+z)+", outline)
        assert rows == [numbers[street.name]] if street.name in numbers else rows[0][0].upper() in street.name.upper()
