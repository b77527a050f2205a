"""The desk after a fight, on the demo town: conflicts, standings, the map and a squad's slip."""

import pytest
from playwright.sync_api import expect

from app.maps.board_file import demo_board
from tests.support.devices import LAPTOP, PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import Match, ok

FIRST, SECOND, THIRD, FOURTH = demo_board().hub.streets[:4]


@pytest.fixture
def match(server):
    match = Match(server, teams=("red", "blue", "green", "yellow"), map=None)
    match.place("red", soldier=FIRST, soldier_2=FIRST, loner=SECOND, hypnotist=THIRD)
    match.place("blue", soldier=FIRST, commander=SECOND)
    match.place("green", kamikaze=THIRD, soldier=FOURTH)
    match.place("yellow", loner=FOURTH)
    match.fight()
    for by, street, seen in (
        ("red", FIRST, ["red/1", "red/8", "blue/1"]),
        ("blue", FIRST, ["blue/1", "red/1"]),
        ("red", SECOND, ["red/5"]),
    ):
        ok(match.in_round("sightings", by, street=street, seen=seen))
    return match


@pytest.mark.parametrize(("device", "locale"), [(LAPTOP, "en-GB"), (PHONE, "cs-CZ")], ids=["laptop", "phone"])
def test_a_conflict_is_settled_in_one_tap_and_a_slip_confirms_its_squad(match, devices, device, locale):
    page = devices.join(match, "referee", device, locale=locale)
    listed = page.locator("#needs > [data-conflict], #needs > #unwitnessed")
    assert listed.evaluate_all("(all) => all.map((each) => each.dataset.alters ?? each.id)") == [
        "true",
        "unwitnessed",
        "false",
    ]
    expect(page.locator("#desk-map [data-stand]")).to_have_count(4)
    expect(page.locator("#desk-map .doubted")).to_have_count(2)
    snap(page, f"desk-conflicts-{locale}", full_page=True)
    assert not overflows_sideways(page)
    assert_accessible(page)

    page.locator(f'[data-conflict="{FIRST}"] [data-account=witness] button').click()
    expect(page.locator(f'#preview [data-fight="{FIRST}"]')).to_have_attribute("data-outcome", "tie")
    expect(page.locator("#desk-map .doubted")).to_have_count(1)

    page.locator(f'#team-red [data-squad="{THIRD}"]').click()
    page.locator('[data-player="red/6"] [name=picks]').select_option("green/2")
    page.locator('[name=seen][value="green/2"]').check()
    snap(page, f"desk-slip-{locale}", full_page=True)
    assert_accessible(page)
    page.locator("#squad-slip .action-bar button").click()
    shown = {"red": (THIRD, "own_word"), "green": (THIRD, "seen"), "yellow": (FOURTH, "no_word")}
    for team, (street, standing) in shown.items():
        expect(page.locator(f'#team-{team} [data-squad="{street}"] [data-standing]')).to_have_attribute(
            "data-standing", standing
        )
    assert match.state("referee")["preview"]["hypnotised"] == ["green/2"]

    page.locator(f'#preview [data-fight="{SECOND}"] .rule-link', has_text="L1").click()
    expect(page.locator("#L1:target")).to_be_visible()
