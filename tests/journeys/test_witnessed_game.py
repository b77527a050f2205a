"""Three rounds with four teams of eight, in which the plans are not what happens. In the case town a, b and c enter the hub."""

from playwright.sync_api import expect

from tests.support.devices import LAPTOP
from tests.support.games import Match
from tests.support.networks import Network
from tests.support.pages import owners_on_map, wait_for
from tests.support.runners import answer, scan_card, tick


def has_orders(page, street):
    expect(page.locator("#orders")).to_have_attribute("data-street", street)
    if page.locator("#new-orders").is_visible():
        page.tap("#new-orders-seen")


def standing(desk, team, street, wanted):
    tag = desk.locator(f'#team-{team} [data-squad="{street}"] [data-standing]')
    expect(tag).to_have_attribute("data-standing", wanted)


def publish(desk, number):
    desk.locator(f"#publish-{number} button").click()
    wait_for(desk, "planning", number + 1)


def all_agree(match, desk, phones):
    match.place("red", soldier="a", kamikaze="a")
    match.place("blue", loner="a", soldier="b", soldier_2="b")
    match.place("green", soldier="c", commander="c")
    match.place("yellow", soldier="c")
    words = {
        "red/1": ("a", ["blue/5"]),
        "blue/5": ("a", ["red/1", "red/2"]),
        "blue/1": ("b", []),
        "green/1": ("c", ["yellow/1"]),
        "yellow/1": ("c", ["green/1", "green/3"]),
    }
    for player, (street, _) in words.items():
        has_orders(phones[player], street)
    match.fight()
    for player, (_, rivals) in words.items():
        answer(phones[player], *rivals)
    expect(desk.locator("#all-clear.good")).to_be_visible()
    questions = []
    desk.on("dialog", questions.append)
    publish(desk, 1)
    assert questions == [], "the one tap was all"


def a_child_stays_behind_a_phone_is_cut_off_and_a_squad_is_on_paper(match, desk, phones, network):
    match.place("red", soldier="a", soldier_2="a")
    match.place("green", soldier="a", mole="a")
    match.place("blue", soldier="b", soldier_2="b")
    for player, street in (("red/1", "a"), ("green/1", "a"), ("blue/1", "b")):
        has_orders(phones[player], street)
    match.fight()
    expect(phones["green/1"].locator("#sighting")).to_be_visible()
    network.cut()
    answer(phones["green/1"], "red/1")
    tick(phones["red/1"], "red/1", "green/1", "green/7")
    phones["red/1"].tap("#send")
    answer(phones["blue/1"], "yellow/5")
    standing(desk, "red", "a", "own_word")
    network.mend()
    standing(desk, "red", "a", "seen")

    desk.locator('[data-conflict="b"]').get_by_role("link", name="Enter the card").click()
    desk.locator('[name=here][value="yellow/5"]').check()
    desk.locator('[data-player="yellow/5"] [name=cards]').select_option("loner")
    for rival in ("blue/1", "blue/8"):
        desk.locator(f'[name=seen][value="{rival}"]').check()
    desk.get_by_role("button", name="Save").click()
    standing(desk, "yellow", "b", "seen")
    expect(desk.locator("[data-conflict]")).to_have_count(0)
    publish(desk, 2)


def one_squad_is_lost_and_another_lies(match, desk, phones, marshal):
    match.place("blue", loner="a")
    match.place("green", soldier="c")
    match.place("red", soldier="b", soldier_2="b")
    match.place("yellow", soldier="b", commander="b")
    for player, street in (("blue/5", "a"), ("green/1", "c"), ("red/1", "b"), ("yellow/1", "b")):
        has_orders(phones[player], street)
    marshal.select_option("#street", "c")
    match.fight()
    # Blue's Loner stands in c, and takes it for a.
    answer(phones["blue/5"], "green/1")
    answer(phones["green/1"], "blue/5")
    tick(marshal, "blue/5", "green/1")
    marshal.tap("#send")
    # Red leaves out Yellow's Commander, who makes it a tie.
    answer(phones["red/1"], "yellow/1")
    answer(phones["yellow/1"], "red/1", "red/8")
    expect(desk.locator('[data-conflict="c"] [data-account=witness]')).to_contain_text("Marshal")
    expect(desk.locator('[data-conflict="b"] [data-account=counted]')).to_contain_text("Seen by Yellow")
    expect(desk.locator("[data-conflict]")).to_have_count(3)
    expect(desk.locator('[data-conflict="a"]')).to_have_attribute("data-alters", "false")
    desk.locator('[data-conflict="c"] [data-account=witness] button').click()
    expect(desk.locator("[data-conflict]")).to_have_count(1)
    desk.locator('[data-conflict="b"] [data-account=counted] button').click()
    expect(desk.locator("[data-conflict]")).to_have_count(0)
    publish(desk, 3)


def test_the_published_map_is_what_really_happened(server, devices):
    match, network = Match(server, teams=("red", "blue", "green", "yellow")), Network(server)
    phones = {player: scan_card(devices, match, player) for player in ("red/1", "blue/1", "blue/5", "yellow/1")}
    phones["green/1"] = scan_card(devices, match, "green/1", network.url)
    desk, marshal = devices.join(match, "referee", LAPTOP), devices.join(match, match.marshal())
    all_agree(match, desk, phones)
    assert owners_on_map(desk) == {"a": "red", "b": "blue", "c": "green"}
    a_child_stays_behind_a_phone_is_cut_off_and_a_squad_is_on_paper(match, desk, phones, network)
    assert owners_on_map(desk) == {"a": "green", "b": "yellow", "c": "green"}
    one_squad_is_lost_and_another_lies(match, desk, phones, marshal)
    assert owners_on_map(desk) == match.state()["owners"] == {"a": "green", "b": "yellow", "c": "blue"}
    network.close()
