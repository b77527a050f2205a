"""The kit printed to PDF in Chromium."""

import re
from collections import Counter

import pytest
from PIL import ImageStat
from playwright.sync_api import expect

from app.rules.house_rules import SWITCHES, Rules
from app.services.organising.creation import COLOURS
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import Match
from tests.support.pages import open_organiser
from tests.support.paper import Printout, change_setup, in_grey, margin_of, qr_codes_on, size_of, text_of

LONG_NAME = "Velká podzimní bitva o královské město, kterou pořádá středisko Šipka pro všechny oddíly z širokého okolí"
LARGEST_TEAMS = [
    {
        "id": colour,
        "name": f"Příšerně žluťoučcí koně z Horní Lhoty {index}",
        "players": [f"Maxmiliána Nejedlá-Přemyslovská ml. {number}" for number in range(20)],
    }
    for index, colour in enumerate(COLOURS)
]
# Most printers leave this many millimetres blank.
UNPRINTABLE = 5


def open_item(devices, match, path, **options):
    page = open_organiser(devices, match.server, **options)
    # Laying out seventy pages takes a while on a busy machine.
    page.set_default_timeout(120_000)
    page.goto(f"{match.server.phone_url}/organiser/games/{match.id}/{path}")
    return page


def assert_whole(printout):
    assert printout.clipped == []
    assert len(printout.pages) == len(printout.kinds)
    assert set(map(size_of, printout.pages)) <= {(210, 297), (297, 210)}
    assert min(map(margin_of, printout.pages)) >= UNPRINTABLE


def test_a_small_kit_has_the_pages_that_the_menu_promised_and_its_typed_codes_work(server, devices):
    match = Match(server, start=False, map=None, starts_at="2030-05-18T15:00", organiser_phone="777 123 456")
    change_setup(match, options={"language": "en"})
    page = open_item(devices, match, "print", locale="cs-CZ")
    page.get_by_role("link", name="Celá sada · 21 stran").click()
    kit = Printout(page, "small-kit")
    assert_whole(kit)
    assert Counter(kit.kinds) == Counter(
        map=1,
        pictures=1,
        rules=1,
        cards=2,
        numbers=2,
        slips=2,
        captain=2,
        referee=2,
        fights=1,
        owners=1,
        scores=1,
        poster=4,
        day=1,
    )
    assert all(words in text_of(kit.of("map")[0]) for words in ("112", "777 123 456", "north"))
    assert all(words in text_of(kit.of("rules")[0]) for words in ("15:15", "17:30", "Hypnotists step forward"))
    assert_accessible(page)
    screens = []
    for sheet in kit.of("captain") + kit.of("referee"):
        assert qr_codes_on(sheet) == []
        (code,) = re.findall(r"[A-Z2-9]{4}-[A-Z2-9]{4}", text_of(sheet).replace(" ", ""))
        screens.append(server.client().post("/join", data={"token": code}).headers["location"])
    assert screens == [f"/games/{match.id}/{screen}" for screen in ("teams/red", "teams/blue", "desk", "desk")]


def test_eight_teams_of_twenty_with_long_names_fit_and_every_qr_code_leads_to_its_own_screen(server, devices):
    server.settings.public_url = server.phone_url
    match = Match(server, map=None, rosters=LARGEST_TEAMS, name=LONG_NAME, organiser_phone="+420 777 123 456")
    page = open_item(devices, match, "print/kit")
    kit = Printout(page, "largest-kit")
    assert_whole(kit)
    assert Counter(kit.kinds) == Counter(
        map=1,
        rules=1,
        pictures=1,
        cards=24,
        numbers=24,
        slips=8,
        captain=8,
        referee=2,
        fights=1,
        owners=1,
        scores=2,
        poster=4,
        day=1,
    )
    assert all(name in text_of(kit.of("captain")[0]) for name in LARGEST_TEAMS[0]["players"])
    links = [link for sheet in kit.of("captain") + kit.of("referee") for link in qr_codes_on(sheet)]
    screens = [server.http.post("/join", data={"token": link.partition("#")[2]}).headers["location"] for link in links]
    assert screens == [f"/games/{match.id}/{each}" for each in (*(f"teams/{id}" for id in COLOURS), "desk", "desk")]
    devices.open(links[1], PHONE).wait_for_url(f"**/games/{match.id}/teams/blue")
    page.goto(page.url.replace("print/kit", "diplomas"))
    diplomas = Printout(page, "largest-diplomas")
    assert_whole(diplomas)
    assert len(diplomas.pages) == 8


@pytest.mark.parametrize("language", ["cs", "en"])
def test_the_rules_of_the_longest_game_stay_on_one_page(server, devices, language):
    rules = {"rounds": 99, **{switch: not getattr(Rules(), switch) for switch in SWITCHES}}
    match = Match(server, name=LONG_NAME, rules=rules, only_confirmed_count=True)
    change_setup(match, breaks={10: 1, 50: 4}, options={"language": language})
    sheet = Printout(open_item(devices, match, "print/rules"), f"longest-rules-{language}")
    assert_whole(sheet)
    assert len(sheet.pages) == 1


def test_a_board_whose_names_do_not_fit_on_the_map_gets_a_page_of_them(server, devices):
    honoured = "legionářů, letců, partyzánů, železničářů, hasičů, skautů, sokolů a všech ostatních obránců míru"
    names = [f"Nábřeží {honoured} {number}" for number in range(45)]
    streets = [{"id": f"s{number}", "name": name, "busy": True} for number, name in enumerate(names)]
    junctions = [{"streets": [f"s{number}", f"s{number // 3}"]} for number in range(1, 45)]
    town = {"name": LONG_NAME, "hub": {"name": names[0], "streets": ["s0"]}, "streets": streets, "junctions": junctions}
    page = open_item(devices, Match(server, map=town), "print/map")
    sheets = Printout(page, "long-streets")
    assert_whole(sheets)
    assert sheets.kinds == ["map", "key"]
    assert text_of(sheets.pages[1]).count("Nábřeží") == page.locator(".map-number").count()
    page.goto(page.url.replace("print/map", "print/ledger"))
    assert_whole(Printout(page, "long-streets-ledger"))


def test_the_large_maps_sheets_join_without_a_gap_or_an_overlap(server, devices):
    page = open_item(devices, Match(server), "print/poster-3x3")
    poster = Printout(page, "poster")
    assert_whole(poster)
    assert len(poster.pages) == 9
    for index, window in enumerate(page.locator(".tile-window").all()):
        seen, whole = window.bounding_box(), window.locator(".paper-map").bounding_box()
        shift = ((seen["x"] - whole["x"]) / seen["width"], (seen["y"] - whole["y"]) / seen["height"])
        assert (*shift, whole["width"] / seen["width"]) == pytest.approx((index % 3, index // 3, 3), abs=0.002)


def test_the_scale_bar_measures_the_streets(server, devices):
    streets = [
        {"id": "a", "name": "a", "lines": [[[0, -40], [0, -440]]], "spot": [0, -300]},
        {"id": "b", "name": "b", "lines": [[[40, 0], [200, 0]]]},
        {"id": "c", "name": "c", "lines": [[[0, 40], [0, 300]]], "spot": [0, 200]},
    ]
    town = {"name": "Cross", "hub": {"name": "Hub", "streets": ["a", "b", "c"]}, "streets": streets}
    page = open_item(devices, Match(server, map=town), "print/map")
    north, south = (page.locator(f'[data-street="{id}"]').bounding_box() for id in "ac")
    between_spots = south["y"] + south["height"] / 2 - north["y"] - north["height"] / 2
    bar = page.locator(".scale-bar rect").last.bounding_box()["width"] * 2
    metres = int(page.locator(".scale-bar text").last.text_content().removesuffix(" m"))
    assert between_spots / bar * metres == pytest.approx(500, rel=0.01)


def test_the_pages_are_accessible_on_a_phone_and_print_the_same_from_the_dark_theme(server, devices):
    match = Match(server, map=None)
    page = open_item(devices, match, "print", device=PHONE, script="localStorage.setItem('theme', 'dark')")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert_accessible(page)
    assert not overflows_sideways(page)
    snap(page, "print-menu", full_page=True)
    page.get_by_role("link", name="Team diplomas: 2 pages").click()
    expect(page.locator(".print-advice")).to_contain_text("places and points are left blank")
    assert_accessible(page)
    page.goto(page.url.replace("diplomas", "print/handout"))
    assert_accessible(page)
    assert not overflows_sideways(page)
    handout = Printout(page)
    assert_whole(handout)
    assert handout.kinds == ["map", "pictures"]
    assert all(ImageStat.Stat(in_grey(each, 20)).mean[0] > 190 for each in handout.pages)
    page.evaluate("() => { window.print = () => (document.title = 'printing'); }")
    page.get_by_role("button", name="Print 2 pages").press("Enter")
    expect(page).to_have_title("printing")
