"""The explanation on the square: a speaker, a projector, and a child with a phone."""

from playwright.sync_api import expect

from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import NICKNAMES, Match, ok
from tests.support.pages import open_organiser, owners_on_map
from tests.support.runners import scan_card

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
SHOWN = ".slide:not([hidden])"
SPILLING = f"""() => [...document.querySelectorAll("{SHOWN} [data-fit]")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1 || parseFloat(getComputedStyle(box).fontSize) < 30)
  .map((box) => box.textContent)"""


def test_the_projector_follows_the_speaker_and_its_own_keys(devices, server):
    match = Match(server, start=False)
    wall = devices.open(f"{server.phone_url}/games/{match.id}/briefing", PROJECTOR, locale="cs-CZ")
    wall.evaluate("document.fonts.ready.then(() => {})")
    for number in range(wall.locator(".slide").count()):
        assert wall.evaluate(SPILLING) == []
        snap(wall, f"slide-{number:02}")
        wall.keyboard.press("ArrowRight")
    expect(wall.locator(SHOWN)).to_have_attribute("data-slide", "safety")
    wall.mouse.click(100, 400)
    expect(wall.locator(SHOWN)).to_have_attribute("data-slide", "player")
    assert_accessible(wall)

    speaker = open_organiser(devices, server, PHONE)
    speaker.goto(f"{server.phone_url}/organiser/games/{match.id}/briefing")
    speaker.tap("#next")
    expect(wall.locator(SHOWN)).to_have_attribute("data-slide", "round")
    expect(speaker.locator("#script")).to_contain_text("Whoever is late does not count")
    assert_accessible(speaker)

    wall.emulate_media(reduced_motion="no-preference")
    wall.clock.install()
    wall.clock.pause_at(wall.evaluate("Date.now() / 1000 + 60"))
    for _ in range(4):
        wall.keyboard.press("ArrowRight")
    assert list(owners_on_map(wall).values()) == ["blue"]
    assert wall.locator(f"{SHOWN} .lesson-played[data-waiting]").count() == 3
    wall.clock.run_for(6000)
    assert list(owners_on_map(wall).values()) == ["red"]
    assert wall.locator(f"{SHOWN} [data-waiting]").count() == 0


def test_the_big_map_makes_way_for_the_briefing_and_comes_back(devices, server):
    match = Match(server, start=False)
    big_map = f"{server.phone_url}/games/{match.id}/map"
    wall, parent = devices.open(big_map, PROJECTOR), devices.open(big_map, PHONE)
    speaker = open_organiser(devices, server, PHONE)
    speaker.goto(f"{server.phone_url}/organiser/games/{match.id}/briefing")
    speaker.tap("#begin")
    wall.wait_for_url("**/briefing#goal")
    parent.wait_for_selector("#staff[data-briefing]", state="attached")

    speaker.tap("#all-slides summary")
    speaker.tap("#all-slides [value=safety]")
    speaker.tap("#end")
    wall.wait_for_url(big_map)
    expect(speaker.locator("#begin")).to_be_visible()
    speaker.tap("#next")
    wall.wait_for_url("**/briefing#round")
    ok(match.post("/start"))
    wall.wait_for_url(big_map)
    assert parent.url == big_map

    speaker.tap("#next")
    expect(speaker.locator("#script")).to_have_attribute("data-slide", "reach")
    assert "data-briefing" not in server.http.get(f"/games/{match.id}/map?live=view").text


def test_a_child_does_the_quiz_and_has_the_rules_with_no_signal(devices, server):
    players = [f"{each} Anička" for each in NICKNAMES]
    rosters = [{"id": team, "name": team.title(), "players": players} for team in ("red", "blue")]
    match = Match(server, start=False, rosters=rosters)
    page = scan_card(devices, match, "red/5")
    assert page.locator(".clock-bar .team-name > span").evaluate("(name) => name.scrollWidth <= name.clientWidth")
    page.tap("#quiz")
    page.wait_for_url("**/quiz")
    assert_accessible(page)
    for number, answer in enumerate(("Blue", "Red", "Blue", "Red", "Nobody’s")):
        if number:
            page.tap("#next")
        page.get_by_role("button", name=answer).tap()
        expect(page.locator("#explanation h1")).to_have_text("Right!")
    page.wait_for_load_state()
    expect(page.locator("#score")).to_contain_text("5 of 5")
    assert_accessible(page)

    ok(match.post("/start"))
    match.place("red", loner="a", boulder="a")
    page.tap("#score .primary")
    page.wait_for_url("**/player")
    page.wait_for_selector("body[data-has-rules]")
    page.context.set_offline(True)
    page.tap("[data-card=boulder]")
    expect(page.locator("#card-tip")).to_contain_text("rolls one street on")
    page.tap(".rules-sign")
    expect(page.locator("#rules-at-hand")).to_be_visible()
    expect(page.locator("#card-tip")).to_be_empty()
    assert not overflows_sideways(page)
    assert_accessible(page)

    page.context.set_offline(False)
    match.place("red", loner="b")
    page.tap("#new-orders-seen")
    page.tap("[data-close-rules]")
    page.tap("#help-open")
    expect(page.locator("#help")).to_be_visible()
