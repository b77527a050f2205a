from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from app.services.desk.announcements import announce
from tests.support.devices import assert_accessible, snap
from tests.support.games import Match, ok
from tests.support.pages import wait_for
from tests.support.shows import Screen, as_referee, place_like_bots, with_options

NAMES = ["Příšerně žluťoučtí koně", "Nejneobhospodařovávatelnější", "Rychlé šípy ze Stínadel", "Vlci", "Bobří stopou",
         "Svišti z Českých Budějovic", "Ještěrky", "Šestý oddíl vodních skautů"]  # fmt: skip
CLIPPED = """() => {
  const stage = document.querySelector(".stage").getBoundingClientRect();
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const clipped = (selector, frame) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const isOutside = box.right > frame.right + 1 || box.bottom > frame.bottom + 1 || box.left < frame.left - 1 || box.top < frame.top - 1;
    const isCut = each.matches(".name") && each.scrollHeight > each.clientHeight + parseFloat(getComputedStyle(each).fontSize) / 2;
    return box.width && (isOutside || isCut);
  });
  return [
    ...clipped(".staff *, .ribbons *, .legend, svg.map, figure, .battle-line > div", screen),
    ...clipped(".scene > *, .honours :is(h2, li, p)", stage),
  ].map((each) => each.outerHTML.slice(0, 90));
}"""
SMALLEST_SCORE = (
    "Math.min(...[...document.querySelectorAll('.score')].map((each) => parseFloat(getComputedStyle(each).fontSize)))"
)


def scanned(page):
    return {code.text for code in zxingcpp.read_barcodes(Image.open(BytesIO(page.screenshot())))}


@pytest.mark.parametrize(("width", "height"), [(800, 600), (1366, 768), (3840, 2160)])
def test_it_fits_with_eight_long_czech_names(server, devices, width, height):
    rosters = [{"id": f"t{index}", "name": name, "players": list("ABCD")} for index, name in enumerate(NAMES)]
    rules = {"rounds": 2, "events": {"1": "pearl_harbor", "2": "rolling_stones"}}
    name = "Velká podzimní bitva o královské věnné město"
    match = with_options(
        Match(server, rosters=rosters, map=None, rules=rules, name=name, start=False), fights_on_projector=True
    )
    screen = Screen(devices, match, {"viewport": {"width": width, "height": height}}, motion=False, locale="cs")
    expect(screen.page.locator('[data-code="join"]')).to_be_visible()

    def fits(phase, scene):
        wait_for(screen.page, phase)
        screen.shows(scene)
        snap(screen.page, f"projector-{width}-{phase}-{scene}")
        assert screen.page.evaluate(CLIPPED) == []
        assert screen.page.evaluate(SMALLEST_SCORE) >= height / 32

    fits("waiting", "map")
    ok(match.post("/start"))
    place_like_bots(match)
    fits("planning", "herald")
    match.fight()
    fits("reporting", "clash")
    announce(
        as_referee(match), "Pozor, v Karlově ulici jezdí tramvaje. Po souboji se všichni vraťte k ústředí, bude čaj."
    )
    match.publish()
    fits("planning", "summary")
    match.fight()
    match.publish()
    fits("finished", "victory")


def test_eight_teams_can_share_the_victory_on_the_smallest_screen(server, devices):
    rosters = [{"id": f"t{index}", "name": name, "players": ["A"]} for index, name in enumerate(NAMES)]
    match = Match(server, rosters=rosters, rules={"rounds": 1})
    for team in rosters:
        ok(match.post("/corrections/points", team=team["id"], points=1, reason="Fair play"))
    match.play()
    screen = Screen(devices, match, {"viewport": {"width": 800, "height": 600}}, motion=False, locale="cs")
    expect(screen.page.locator(".honours li")).to_have_count(8)
    screen.shows("victory")
    snap(screen.page, "projector-800-shared")
    assert screen.page.evaluate(CLIPPED) == []


def test_the_qr_codes_lead_to_the_join_page_and_to_this_map(server, devices):
    match = Match(server, start=False)
    page = devices.open(f"{server.phone_url}/games/{match.id}/map")
    join = f"{server.phone_url}/join"
    expect(page.locator('[data-code="follow"]')).to_be_visible()
    assert scanned(page) == {join, page.url}
    assert_accessible(page)
    ok(match.post("/start"))
    expect(page.locator('[data-code="follow"]')).to_be_hidden()
    assert scanned(page) == {join}
    page.get_by_role("button", name="Large QR codes").press("Enter")
    expect(page.locator('[data-code="follow"]')).to_be_visible()
