"""A child's phone and a marshal's, as they are used in the street."""

import math
import re

from playwright.sync_api import expect

from app.maps.board_file import demo_board
from app.maps.ground import spot_of
from app.services.core.games import read_game
from tests.support.devices import assert_accessible, overflows_sideways, snap
from tests.support.games import Match, ok
from tests.support.networks import Network
from tests.support.runners import answer, scan_card, tick
from tests.support.servers import eventually

COUNT_SIGNALS = "window.shaken = []; navigator.vibrate = (pattern) => shaken.push(pattern);"
# As a phone does that has been asleep for so long.
SLEEP = "(seconds) => { const before = Date.now; Date.now = () => before() + seconds * 1000; }"


def sheet(match, team):
    return read_game(match.server.backend, match.id).sheet(team)


def looks_right(page, name):
    snap(page, name)
    assert not overflows_sideways(page)
    assert_accessible(page)


def test_orders_change_loudly_and_a_lone_squad_answers_in_two_taps(devices, match):
    match.place("red", soldier="a", commander="a")
    page = scan_card(devices, match, "red/1", locale="cs-CZ", script=COUNT_SIGNALS)
    assert page.url.endswith(f"/games/{match.id}/player")
    expect(page.locator("#sighting")).to_be_hidden()
    looks_right(page, "player-orders")
    match.place("red", soldier="a", commander="a", loner="c")
    match.place("red", soldier="b", commander="b")
    expect(page.locator("#new-orders")).to_be_visible()
    page.reload()
    page.tap("#new-orders-seen")
    expect(page.locator("#new-orders")).to_be_hidden()
    expect(page.locator("#orders")).to_have_attribute("data-street", "b")

    match.fight()
    expect(page.locator("#send")).to_be_disabled()
    assert page.locator("[name=seen]").count() == 16 and page.locator("[name=seen]:checked").count() == 0
    looks_right(page, "player-who-is-here")
    answer(page)
    expect(page.locator("#counted [data-outcome=captured]")).to_be_visible()
    assert sheet(match, "red").confirmed == {"red/1", "red/3"}

    page.tap("#change-answer")
    tick(page, "blue/2")
    page.tap("#send")
    expect(page.locator("#answer")).to_have_attribute("data-said", "waiting")
    page.tap("#objecting summary")
    page.tap("#objection button")
    expect(page.locator("#objected")).to_be_visible()
    match.publish()
    expect(page.locator("#last-fight h2")).to_have_text("Ulice je vaše!")
    expect(page.locator("#new-orders")).to_be_hidden()
    assert page.evaluate("typeof htmx") == "undefined"


def test_with_no_signal_the_question_comes_on_time_and_everything_arrives_later(devices, match):
    match.place("red", soldier="a", hypnotist="a", commander="a")
    match.place("blue", soldier="a", loner="a")
    network = Network(match.server)
    page = scan_card(devices, match, "red/6", network.url, script=COUNT_SIGNALS)
    page.wait_for_load_state("load")
    network.cut()
    left = match.state()["fight_at"] - match.server.clock()
    match.reach_fight()
    page.evaluate(SLEEP, left + 0.5)
    expect(page.locator("#sighting")).to_be_visible()
    assert [900] in page.evaluate("shaken")
    expect(page.locator("#orders .way-map")).to_be_visible()
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    tick(page, "red/6", "red/1", "blue/1", "blue/5")
    page.tap("#send")
    expect(page.locator("#picks button")).to_have_text([re.compile(r"Blue\s1"), re.compile(r"Blue\s5")])
    assert "3 Sova-red" in asked[0]
    page.tap('#picks [value="blue/5"]')
    page.tap("#help-open")
    page.tap("#help-send")
    expect(page.locator("#help [data-when=stuck]")).to_be_visible()
    desk = devices.join(match, "referee")
    network.mend()
    expect(page.locator("#counted")).to_be_visible()
    assert [(line.player, line.hypnotises) for line in sheet(match, "red").placements] == [
        ("red/1", None),
        ("red/6", "blue/5"),
    ]
    expect(desk.locator(".help-call")).to_contain_text("Ježek-red needs help")
    expect(desk).to_have_title(re.compile("Call for help"))
    desk.tap(".help-call button")
    expect(page.locator("#help [data-when=answered]")).to_be_visible()
    page.tap("#help-close")
    expect(page.locator("#help")).to_be_hidden()
    network.close()


def test_only_a_verdict_leaves_the_phone_and_only_with_consent(server, devices):
    town = demo_board().model_dump(mode="json") | {"origin": {"lat": 49.3, "lon": 14.1}}
    match = Match(server, map=town, position_check=True)
    street = next(each for each in demo_board().streets if each.id in town["hub"]["streets"])
    match.place("red", soldier=street.id, kamikaze=street.id, commander=street.id)
    east, south = spot_of(street).coords[0]
    there = {"latitude": 49.3 - south / 111_195, "longitude": 14.1 + east / 111_195 / math.cos(math.radians(49.3))}
    elsewhere = {"latitude": 49.331234, "longitude": 14.151234}
    network = Network(server)
    wire, carry = bytearray(), network._pass

    async def overheard(data, direction, *rest):
        wire.extend(data if direction == "up" else b"")
        await carry(data, direction, *rest)

    network._pass = overheard
    # A browser treats a loopback address as it does HTTPS.
    url = network.url.replace("game.test", "127.0.0.1")
    pages = []
    for player, place, consent in (("red/1", there, "yes"), ("red/2", elsewhere, "yes"), ("red/3", there, "no")):
        page = scan_card(devices, match, player, url, geolocation=place | {"accuracy": 8}, permissions=["geolocation"])
        page.tap(f"[data-when=unasked] [data-consent={consent}]")
        pages.append(page)
    match.fight()
    for page in pages:
        expect(page.locator("#sighting")).to_be_visible()
    answer(pages[2])
    expect(pages[2].locator("#counted")).to_be_visible()
    eventually(lambda: len(sheet(match, "red").positions) == 2)
    assert sheet(match, "red").positions == {"red/1": "there", "red/2": "not_there"}
    assert len(sheet(match, "red").placements) == 3
    bodies = re.findall(rb"POST \S+/position .*?\r\n\r\n(.*?)(?=GET |POST |$)", wire, re.DOTALL)
    assert set(map(bytes, bodies)) == {b"verdict=there", b"verdict=not_there"}
    assert not re.search(rb"\b(49\.[23]|14\.[01])\d", wire)
    network.close()


def test_a_marshal_picks_a_street_and_says_who_stood_there(devices, match):
    match.place("red", soldier="a")
    page = devices.join(match, match.marshal(), locale="cs-CZ")
    page.select_option("#street", "b")
    match.fight()
    tick(page, "red/1")
    ok(match.post("/announcements", text="Mind the trams"))
    expect(page.locator("#announcements")).to_be_visible()
    looks_right(page, "marshal")
    page.tap("#send")
    expect(page.locator("#sent [data-street=b] .tile")).to_have_text(["1"])
    assert [(each["street"], each["players"]) for each in match.state("referee")["conflicts"]] == [("b", ["red/1"])]
    match.publish()
    expect(page.locator("#street")).to_have_value("")


def test_a_card_whose_code_was_replaced_says_so(devices, match):
    ok(match.post("/links/reissue", role="player", seat="red/1"))
    page = devices.open(f"{match.server.phone_url}/p#{match.tokens['red/1']}")
    expect(page.locator(".notice.bad")).to_be_visible()
    assert page.url.endswith("/join")
