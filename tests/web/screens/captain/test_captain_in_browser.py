from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.services.core.games import read_game
from app.web.screens.public.demo import open_demo
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import DECK, Match, lines
from tests.support.pages import Captain, wait_for

WRONG_CLOCK = """
const Real = Date;
window.Date = class extends Real {
  constructor(...given) { super(...(given.length ? given : [Real.now() + 420000])); }
  static now() { return Real.now() + 420000; }
};"""


def test_each_card_is_offered_the_streets_that_the_server_accepts(match, devices):
    match.play(red={"kamikaze": "a", "mole": "g", "boulder": "a"})
    match.play(red={"kamikaze": "a", "soldier": "d"})
    match.play(red={"kamikaze": "b"})
    captain = Captain(devices.join(match, "red"))
    offered = {}
    for card in DECK:
        captain.choose(card)
        offered[card] = captain.offered()
        captain.choose(card)
    assert offered["kamikaze"] == set("abd")
    assert offered["boulder"] == set("abcd")
    for card in DECK:
        accepted = {street for street in "abcdefgh" if match.put("red", lines("red", **{card: street})).is_success}
        assert offered[card] == accepted


def test_the_map_places_people_and_says_why_not(match, devices):
    captain = Captain(devices.join(match, "red"))
    captain.tap('[data-zoom="0.625"]')
    captain.tap('[data-zoom="0.625"]')
    captain.choose("soldier", "commander")
    captain.tap_on_map("d")
    expect(captain.page.locator("#notice")).to_contain_text("(Soldier) cannot stand in D: the street touches neither")
    captain.tap_on_map("a")
    expect(captain.page.locator('[data-squad="a"]')).to_contain_text("2 + 2 = 4")
    expect(captain.page.locator("#receipt")).to_have_text("Changes not sent")
    captain.send()
    assert match.state("red")["placements"] == lines("red", soldier="a", commander="a")


def test_a_mole_leads_its_squad_where_the_house_rule_says_so(server, devices):
    match = Match(server, rules={"mole_leads_squad": True})
    captain = Captain(devices.join(match, "red"))
    captain.place("f", "mole", "soldier")
    captain.choose("mole")
    captain.tap("#recall")
    expect(captain.page.locator("#cautions")).to_contain_text("cannot stand in F")
    captain.place("f", "mole")
    captain.send()


@pytest.mark.parametrize(
    ("rules", "words"),
    [({"events": {"2": "pearl_harbor"}}, "resting at Pearl Harbor"), ({"rounds": 2}, "resting in the last round")],
)
def test_warnings(server, devices, rules, words):
    captain = Captain(devices.join(Match(server, rules=rules), "red"))
    captain.place("a", "loner", "kamikaze")
    expect(captain.page.locator("#cautions p")).to_contain_text(
        [words, "A Loner in company", "Not placed: Bobr-red, Sova-red"]
    )


def test_what_was_tapped_survives_a_reload_and_another_teams_save(match, devices):
    captain = Captain(devices.join(match, "red"))
    captain.place("a", "soldier")
    captain.choose("loner", "mole")
    captain.tap("#swap")
    match.place("blue", soldier="b")
    captain.page.reload()
    expect(captain.page.locator('[data-holder="red/1"]')).to_have_attribute("data-placed", "a")
    expect(captain.page.locator('[data-holder="red/5"]')).to_have_attribute("data-card", "mole")


def test_eight_players_go_into_four_squads_in_under_twenty_taps_and_next_round_in_two(match, devices):
    match.play(red={"soldier": "a", "loner": "b"})
    captain = Captain(devices.join(match, "red"))
    squads = {
        "a": ["boulder", "hypnotist"],
        "b": ["soldier", "soldier-2"],
        "d": ["commander", "loner"],
        "c": ["kamikaze", "mole"],
    }
    for street, cards in squads.items():
        captain.place(street, *cards)
    captain.send()
    assert (captain.taps, len(match.state("red")["placements"])) == (14, 8)
    match.play(blue={"kamikaze": "c", "soldier": "c"})
    captain.tap("#repeat")
    expect(captain.page.locator("#notice")).to_contain_text("did last round: Liška-red.")
    captain.send()
    assert len(match.state("red")["placements"]) == 7


def test_a_whole_squad_moves_by_its_row_and_by_keyboard(match, devices):
    page = devices.join(match, "red")
    for control in ('[data-card="soldier"]', '[data-card="commander"]', "#list-switch", '[data-choice="a"]'):
        page.locator(control).press("Enter")
    for control in ('[data-squad="a"]', '[data-choice="b"]', '[data-card="mole"]', '[data-squad="b"]', "#send"):
        page.locator(control).press("Enter")
    expect(page.locator("#dispatch")).to_have_attribute("data-state", "received")
    assert match.state("red")["placements"] == lines("red", soldier="b", commander="b", mole="b")


def test_a_double_tap_on_cancel_does_not_send(match, devices):
    captain = Captain(devices.join(match, "red"))
    captain.place("a", "soldier")
    captain.choose("loner")
    captain.page.locator("#deselect").dblclick()
    expect(captain.page.locator("#receipt")).to_have_text("Changes not sent")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_twenty_long_names_fit_a_small_phone_in_czech(server, devices, theme):
    players = [f"Maxmiliána Nováková {number}" for number in range(20)]
    match = Match(server, rosters=[{"id": team, "name": team, "players": players} for team in ("red", "blue")])
    captain = Captain(devices.join(match, "red", locale="cs-CZ", script=f"localStorage.theme = '{theme}'"))
    page = captain.page
    captain.place("a", "loner", "soldier-14")
    captain.tap("#to-cautions")
    expect(page.locator("#cautions p").last).to_be_in_viewport()
    assert not overflows_sideways(page)
    sizes = page.locator("button:visible").evaluate_all(
        "(all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    )
    assert min(sizes) >= 44
    snap(page, f"captain-20-{theme}")
    assert_accessible(page)


def test_a_report_needs_no_htmx(match, devices):
    match.place("red", soldier="a")
    match.fight()
    page = devices.join(match, "red")
    page.route("**/htmx.min.js", lambda route: route.abort())
    page.reload()
    page.locator("#report-send").tap()
    expect(page.locator("#report-told")).to_contain_text("The desk has your report")
    assert read_game(match.server.backend, match.id).sheet("red").confirmed == {"red/1"}


def test_command_time_is_right_on_a_phone_seven_minutes_off_in_another_zone(match, clock, devices):
    page = devices.join(match, "red", script=WRONG_CLOCK, timezone_id="America/New_York")
    wait_for(page, "planning")
    read = """async () => {
      await new Promise((changed) => new MutationObserver(changed).observe(document.getElementById("command-time"), { childList: true }));
      return ["command-time", "countdown"].map((id) => document.getElementById(id).textContent);
    }"""
    before = clock()
    shown, countdown = page.evaluate(read)
    moments = range(int(before - 1), int(clock() + 1) + 1)
    assert shown in [f"{datetime.fromtimestamp(each, ZoneInfo('Europe/Prague')):%H:%M:%S}" for each in moments]
    minutes, seconds = map(int, countdown.split(":"))
    assert match.state()["fight_at"] - (minutes * 60 + seconds) in moments


def test_a_newcomer_takes_over_a_demo_team(server, clock, devices):
    site = server.app.state.site
    clock.running = False
    open_demo(site, "en", "Europe/Prague")
    page = devices.open(f"{server.phone_url}/demo", PHONE)
    snap(page, "demo")
    page.get_by_role("button", name="Green").tap()
    captain = Captain(page)
    game = read_game(server.backend, site.demo_game_id)
    captain.place(game.town.hub.streets[0], "kamikaze")
    captain.send()
    clock.advance(150)
    wait_for(page, "planning", 2)
    played = read_game(server.backend, game.id).last.placements
    assert [each.card for each in played if each.team == "green"] == ["kamikaze"]
