"""A town from a link, against a stand-in for Overpass."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from app.maps.editing.edits import Edit, apply
from app.maps.editing.layout import Workpiece
from app.maps.editing.starting import from_import
from app.services.boards import library, overpass
from app.services.core.games import read_game
from app.settings import Settings
from tests.support.commands import environment
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.organising import start_game_from_form
from tests.support.overpass import NO_OVERPASS, stand_in
from tests.support.pages import open_organiser
from tests.support.servers import ORGANISER_KEY, eventually
from tests.support.surveys import park_town

LINK = "https://mapy.com/cs/zakladni?x=15.0&y=50.0&z=17"
WORK = {"timeout": 60_000}


@pytest.fixture
def map_server(server):
    with stand_in() as running:
        server.settings.overpass_url = running.url
        running.answer = (200, park_town().overpass(geometry=True))
        yield running


def fetch(server, link=LINK):
    with server.client(cookies={"organiser": ORGANISER_KEY}) as http:
        return http.post("/organiser/boards/fetch", json={"link": link})


def test_no_server_of_the_tests_knows_the_real_one(server):
    urls = server.settings.overpass_url, Settings().overpass_url, environment()["STREET_CAPTURE_OVERPASS_URL"]
    assert set(urls) == {NO_OVERPASS}
    assert fetch(server).json()["code"] == "overpass_unreachable"


def test_one_request_says_who_asks_and_the_link_is_never_fetched(server, map_server):
    assert fetch(server, f"{map_server.url}?lat=50&lon=15").content == map_server.answer[1]
    assert fetch(server, "https://mapy.cz/s/abcdef").json()["code"] == "link_shortened"
    ((agent, query),) = map_server.requests
    assert agent.startswith("StreetCapture/") and query.startswith("[out:json]")
    assert 'way["highway"](49.99011,14.98461,50.00989,15.01539);' in query


def test_each_failure_has_its_own_message(server, map_server, monkeypatch):
    def partial(remark):
        return json.dumps(
            json.loads(park_town().overpass()) | {"remark": f"runtime error: {remark}"}, indent=1
        ).encode()

    answers = {
        "overpass_busy": (504, b"<html>Gateway Timeout</html>"),
        "overpass_refused": (406, b"<html>Not Acceptable</html>"),
        "overpass_failed": (302, b""),
        "overpass_timed_out": (200, partial('Query timed out in "query" at line 1 after 61 seconds.')),
        "overpass_too_much": (200, partial("Query run out of memory using about 512 MB of RAM.")),
        "overpass_not_map": (200, b"<html>Sign in to the Wi-Fi</html>"),
        "overpass_broke_off": (200, b'{"elements": [', 500),
        "place_without_streets": (200, b'{"version": 0.6, "elements": [\n\n]}'),
    }
    for code, answer in answers.items():
        map_server.answer = answer
        assert fetch(server).json()["code"] == code
    assert len(map_server.requests) == len(answers)
    monkeypatch.setattr(overpass, "PATIENCE", 0.05)
    map_server.may_answer.clear()
    assert fetch(server).json()["code"] == "overpass_silent"


def test_it_asks_one_at_a_time_and_waits_when_told_to(server, map_server, clock):
    map_server.answer = (429, b"<html>Too Many Requests</html>")
    map_server.may_answer.clear()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(fetch, server)
        eventually(lambda: map_server.requests)
        assert fetch(server).json()["code"] == "overpass_in_use"
        map_server.may_answer.set()
        assert "Wait 30 s" in first.result().json()["detail"]
    clock.advance(20)
    assert ("Wait 10 s" in fetch(server).json()["detail"], len(map_server.requests)) == (True, 1)
    clock.advance(10)
    fetch(server)
    assert len(map_server.requests) == 2


def test_from_a_pasted_link_to_a_started_game(devices, server, map_server):
    page = open_organiser(devices, server)
    page.goto(f"{server.phone_url}/organiser/boards")
    link = page.get_by_label("A link to the place")
    link.fill("https://maps.app.goo.gl/AbC12")
    link.press("Enter")
    expect(page.locator("#from-link [role=alert]")).to_contain_text("copy the long address")
    expect(page.locator("#way-out")).to_be_visible()
    map_server.may_answer.clear()
    link.fill(LINK)
    link.press("Enter")
    expect(page.locator("#from-link [role=status]")).to_contain_text("Fetching the streets")
    map_server.may_answer.set()
    expect(page.locator("#hub-picker")).to_be_visible(**WORK)

    expect(page.get_by_role("radio", name="Velké náměstí")).to_be_checked()
    on_screen = (
        "(svg, at) => { const { x, y } = new DOMPoint(at, at).matrixTransform(svg.getScreenCTM()); return [x, y]; }"
    )
    page.mouse.click(*page.locator(".chart svg.map").evaluate(on_screen, -150))
    expect(page.get_by_role("radio")).not_to_be_checked()
    # Inside the square, and far from its dot.
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    page.mouse.click(*page.locator(".chart svg.map").evaluate(on_screen, -26))
    expect(page.get_by_role("radio", name="Velké náměstí")).to_be_checked()
    page.get_by_label("Teams").select_option("2")
    page.get_by_role("button", name="Make the board").click()
    expect(page.locator(".offer .tag")).to_have_text(["4 streets", "7 streets", "8 streets", "3 streets"], **WORK)
    assert_accessible(page)
    page.get_by_label("unnamed paths within 400 m").check()
    page.get_by_role("button", name="Make the board").click()
    expect(page.locator("#small-board")).to_contain_text("streets: 7, teams: 2", **WORK)
    page.locator("#play").click()
    page.wait_for_url("**/organiser/new?board=*")
    game = read_game(server.backend, start_game_from_form(page))
    assert ("Path – Sady" in game.town.street_names.values(), len(map_server.requests)) == (True, 1)


def test_a_proposed_change_is_made_with_one_tap_and_checks_keep_their_settings(devices, server, survey):
    layout = from_import(survey.way("Dvůr", (100, 0), (100, 90), access="permit").imported()).layout
    layout = apply(layout, Edit(kind="unjoin", points=(layout.junctions[0].at,)))
    board_id = library.add_board(server.backend, Workpiece(apply(layout, Edit(kind="in_play", street="dvur"))), "")
    page = open_organiser(devices, server, PHONE, locale="cs")
    page.goto(f"{server.phone_url}/organiser/boards/{board_id}")
    expect(page.locator("[data-finding=closed_ways]")).to_contain_text("Dvůr")
    page.locator("[name=teams]").select_option("2")
    for name, value in (("round_minutes", "3"), ("games", "4")):
        page.locator(f"[name={name}]").fill(value)
        page.keyboard.press("Tab")
    page.reload()
    expect(page.locator("[name=games]")).to_have_value("4")
    expect(page.locator("[data-finding=few_hub_streets]")).to_have_count(0)
    page.locator("#simulate").click()
    expect(page.locator("[data-remedy=join] dd").first).to_have_text("1 → 0", **WORK)
    expect(page.locator("#balance-verdict")).to_contain_text(re.compile("opravte.*Příčná", re.DOTALL))
    snap(page, "boards-advice", full_page=True)
    assert not overflows_sideways(page)
    assert_accessible(page)
    page.locator("[data-remedy=join] button").click()
    expect(page.locator("[data-finding=unreachable]")).to_have_count(0)
    expect(page.locator("[data-finding=far_for_round]")).to_contain_text("Příčná")
    expect(page.locator("[data-remedy] button:enabled")).to_have_count(0)
