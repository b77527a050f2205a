"""From a file to a game, as an organiser does it."""

import re

import pytest
from playwright.sync_api import expect

from app.maps.editing.starting import from_import
from app.services.boards import library
from app.services.core.games import read_game
from tests.support.devices import LAPTOP, PHONE, assert_accessible, overflows_sideways, snap
from tests.support.organising import start_game_from_form
from tests.support.pages import open_organiser
from tests.support.surveys import paper_map, small_town

# Another process has to start, on a machine that may be busy.
WORK = {"timeout": 90_000}


def open_library(devices, server, device=LAPTOP, **options):
    page = open_organiser(devices, server, device, **options)
    page.goto(f"{server.phone_url}/organiser/boards")
    return page


def upload(page, field, content):
    page.locator(field).set_input_files({"name": "map", "mimeType": "application/octet-stream", "buffer": content})


def on_screen(page, x, y):
    # The editor's script frames the map, and takes taps only then.
    page.wait_for_load_state()
    return page.locator(".chart svg.map").evaluate(
        "(svg, at) => { const { x, y } = new DOMPoint(...at).matrixTransform(svg.getScreenCTM()); return [x, y]; }",
        [x, y],
    )


def tap(page, x, y, *, finger=False):
    """At a place in the board's metres."""
    (page.touchscreen.tap if finger else page.mouse.click)(*on_screen(page, x, y))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_neighbours(page, *names):
    expect(page.locator("#neighbours button")).to_contain_text(list(names))
    expect(page.locator(".bench-street.neighbour")).to_have_count(len(names))


@pytest.fixture
def editor(devices, server):
    board_id = library.add_board(server.backend, from_import(small_town().imported()), "")
    page = open_library(devices, server)
    page.goto(f"{page.url}/{board_id}")
    return page


def test_from_an_upload_through_an_edit_to_a_started_game(devices, server):
    page = open_library(devices, server)
    upload(page, "#file", b"Dear diary")
    expect(page.get_by_role("alert").filter(visible=True)).to_contain_text("This is not map data", **WORK)
    upload(page, "#file", small_town().way("Malé náměstí", (300, 0), (380, 0)).xml())
    expect(page.locator("#hub-picker")).to_be_visible(**WORK)
    assert_accessible(page)
    page.get_by_label("Name of the hub").fill("velke")
    expect(page.get_by_role("radio")).to_have_count(1)
    page.get_by_role("radio").check()
    press(page, "Make the board")
    expect(page.locator("#hub-streets button")).to_have_text(["Dlouhá", "Krátká"], **WORK)
    expect(page.locator(".chart-credit")).to_contain_text("OpenStreetMap")
    editor_url = page.url

    tap(page, 200, -120)
    expect_neighbours(page, "Dlouhá")
    page.get_by_label("Name of the street").fill("Školní")
    page.locator("#play").click()
    page.wait_for_url("**/organiser/new?board=*")
    game_id = start_game_from_form(page)

    page.goto(f"{editor_url}?street=pricna")
    press(page, "Delete")
    expect(page.locator("[data-street]")).to_have_count(3)
    assert read_game(server.backend, game_id).town.street_names["pricna"] == "Školní"
    page.goto(f"{server.phone_url}/games/{game_id}/map")
    expect(page.locator("[data-caption=pricna]").first).to_contain_text("Školní")
    expect(page.locator(".map-credit").first).to_contain_text("OpenStreetMap")


def test_the_hub_is_picked_on_the_map(devices, server):
    page = open_library(devices, server)
    upload(page, "#file", small_town().xml())
    expect(page.locator("#hub-picker")).to_be_visible(**WORK)
    x, y = map(float, re.findall(r"[-\d.]+", page.locator("g:has(> g > .overview-square)").get_attribute("transform")))
    tap(page, x + 3, y)
    expect(page.get_by_role("radio", name="Velké náměstí")).to_be_checked()
    tap(page, x + 200, y)
    expect(page.get_by_role("radio")).not_to_be_checked()
    page.get_by_label("Name of the hub").fill("U kašny")
    press(page, "Make the board")
    expect(page.locator("#hub-streets button")).to_have_text(["Dlouhá", "Dlouhá (2)", "Příčná"], **WORK)
    expect(page.get_by_label("Name of the hub")).to_have_value("U kašny")


def test_every_tool_works_and_is_undone(editor):
    page = editor
    tap(page, 100, 0)
    expect_neighbours(page, "Krátká", "Příčná")
    assert_accessible(page)
    press(page, "Split")
    tap(page, 130, 0)
    expect(page.get_by_label("Name of the street")).to_have_value("Dlouhá (2)")
    press(page, "Move the fight spot")
    tap(page, 280, 0)
    expect(page.locator(".bench-street.chosen")).to_have_attribute("data-spot", re.compile(r"^2(79|80)"))
    page.get_by_label("Has a teleport").check()
    expect(page.locator("[data-finding=lone_teleport]")).to_be_visible()
    press(page, "Merge")
    tap(page, 200, -120)
    expect(page.locator("[data-street]")).to_have_count(3)
    press(page, "Add a junction")
    tap(page, 0, -110)
    expect_neighbours(page, "Dlouhá", "Krátká")
    tap(page, 130, 0)
    press(page, "Remove the junction")
    expect_neighbours(page, "Krátká")
    press(page, "Make it the hub")
    expect(page.get_by_label("Name of the hub")).to_have_value("Dlouhá (2)")

    for _ in range(7):
        page.keyboard.press("Control+z")
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#hub-streets button")).to_have_text(["Dlouhá", "Krátká"])
    press(page, "Redo")
    expect(page.locator("[data-street]")).to_have_count(4)


def test_the_keyboard_moves_the_map_and_taps_it(editor):
    page = editor
    page.locator("svg.bench").focus()
    page.keyboard.press("+")
    box = page.locator("svg.bench").bounding_box()
    away = on_screen(page, 200, 0)[0] - (box["x"] + box["width"] / 2)
    for _ in range(round(away / 16)):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name of the street")).to_have_value("Příčná")
    page.get_by_label("In play").press("Space")
    expect(page.locator(".bench-street.excluded")).to_have_count(1)
    expect(page.get_by_label("In play")).to_be_focused()


def test_the_balance_test_colours_the_map_until_the_board_changes(editor):
    page = editor
    page.get_by_label("Bot games").fill("3")
    press(page, "Simulate")
    expect(page.locator("[data-street][data-heat]")).to_have_count(3, **WORK)
    expect(page.locator("#running")).to_be_hidden(**WORK)
    assert page.locator("#running output").evaluate("(output) => output.value") == "3 / 3"
    page.get_by_label("The heat map shows").select_option("metres")
    expect(page.locator("[data-street][data-heat='5']")).to_have_attribute("data-street", "pricna")
    assert_accessible(page)
    page.get_by_label("Name of the hub").fill("Rynek")
    page.keyboard.press("Enter")
    expect(page.locator("#outdated")).to_be_visible()
    expect(page.locator("[data-street][data-heat]")).to_have_count(0)


def test_a_paper_map_is_traced_on_a_phone_in_czech(devices, server):
    page = open_library(devices, server, PHONE, locale="cs-CZ")
    upload(page, "#picture", paper_map())
    page.get_by_label("Název plánu").fill("Lhota", **WORK)
    press(page, "Začít kreslit")
    expect(page.locator("[data-prompt=outline_hub]")).to_be_visible(**WORK)
    tap(page, -200, 50, finger=True)
    press(page, "Uložit")
    expect(page.locator("[data-prompt=draw_street]")).to_be_visible()
    for name, *points in (("Horní", (-170, 50), (200, 50)), ("Křížná", (0, -50), (0, 250))):
        for point in (*points, (-300, 280)):
            tap(page, *point, finger=True)
        press(page, "Vrátit zpět")
        page.locator("#new-name").fill(name)
        press(page, "Uložit")
        expect(page.locator("#new-name")).to_have_value("")
    snap(page, "boards-tracing")
    page.locator("#orders [type=reset]").click()
    tap(page, 0, 200, finger=True)
    expect_neighbours(page, "Horní")
    assert not overflows_sideways(page)
    assert (
        page.locator("image").evaluate(
            "(image) => fetch(image.href.baseVal).then((answer) => answer.headers.get('content-type'))"
        )
        == "image/jpeg"
    )
    page.get_by_role("link", name="Náhled").click(**WORK)
    expect(page.locator("[data-caption]")).to_have_count(2)
    assert_accessible(page)
    page.goto(f"{server.phone_url}/organiser/boards")
    expect(page.locator(".board-card")).to_contain_text("2 ulice")
    assert not overflows_sideways(page)
    assert_accessible(page)
