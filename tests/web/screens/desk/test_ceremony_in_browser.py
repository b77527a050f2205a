"""The end of a game: the ceremony on the referee's phone and the big map, and then the chronicle."""

from playwright.sync_api import expect

from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import Match
from tests.support.pages import owners_on_map
from tests.support.shows import Screen, hidden_ending

# The second half of a double tap, just as the button comes to mean the next place.
TAP_AGAIN = """() => document.addEventListener("live", () => {
  if (window.hasTapped || !document.getElementById("reveal-2")) return;
  window.hasTapped = true;
  document.getElementById("reveal").click();
})"""


def test_a_referee_reveals_the_places_one_tap_at_a_time(server, devices):
    match = hidden_ending(server)
    screen = Screen(devices, match, motion=False)
    banners = screen.page.locator(".honours")
    expect(banners).to_have_text("Who has won?")
    assert screen.scores() == ["red ?", "blue ?", "green ?", "yellow ?"]
    referee = devices.join(match, "referee")
    referee.goto(f"{server.phone_url}/games/{match.id}/desk/ceremony")
    assert_accessible(referee)
    assert not overflows_sideways(referee)

    referee.evaluate(TAP_AGAIN)
    referee.get_by_role("button", name="Reveal 4th place").tap()
    second = referee.get_by_role("button", name="Reveal 2nd place")
    expect(second).to_be_enabled()
    expect(banners).to_have_text("4th place Yellow 0 points")
    assert screen.scores() == ["red ?", "blue ?", "green ?", "yellow 0"]

    second.press("Enter")
    expect(banners).to_have_text("2nd place RedBlue 4 points")
    snap(screen.page, "ceremony-shared")
    assert_accessible(screen.page)
    referee.get_by_role("button", name="Reveal 1st place").tap()
    screen.shows("victory")
    expect(banners).to_have_text("Victory! Green 7 points")
    expect(referee.locator("#ceremony-over")).to_be_visible()
    expect(screen.page.locator(".scoreboard li")).to_have_text(["1. Green 7", "2. Red 4", "2. Blue 4", "4. Yellow 0"])
    screen.go_to(server.clock() + 60)
    expect(banners).to_be_hidden()
    expect(screen.page.locator('[data-code="chronicle"]')).to_be_visible()


def test_open_scores_end_in_a_victory_only_after_the_last_reveal(server, devices):
    match = Match(server, rules={"rounds": 2})
    match.play(red={"soldier": "a"})
    screen = Screen(devices, match)
    match.play(blue={"soldier": "a"})
    screen.go_to(server.clock())
    screen.shows("title")
    expect(screen.page.locator(".honours")).to_be_hidden()
    expect(screen.page.locator("#score-blue .place")).to_be_hidden()
    assert screen.scores() == ["red 1", "blue 0"]
    screen.go_to(server.clock() + 10)
    screen.shows("victory")
    assert screen.scores() == ["blue 3", "red 1"]
    expect(screen.page.locator(".confetti").first).to_be_attached()


def test_a_parent_goes_from_the_live_map_to_the_chronicle_and_replays_it(server, devices):
    match = Match(server, rules={"rounds": 2})
    match.play(red={"soldier": "a"}, blue={"mole": "f"})
    page = devices.open(f"{server.phone_url}/games/{match.id}/map", PHONE, script="localStorage.theme = 'dark'")
    expect(page.locator("#score-red")).to_be_in_viewport()
    assert_accessible(page)
    match.play(blue={"kamikaze": "a"})
    expect(page.locator("#score-blue .score")).to_have_text("7")
    assert not overflows_sideways(page)

    page.get_by_role("link", name="Chronicle").tap()
    expect(page.locator(".winners")).to_contain_text("Blue")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "After round 2")
    assert owners_on_map(page) == {"a": "blue", "f": "blue"}
    page.get_by_role("slider").press("ArrowLeft")
    assert owners_on_map(page) == {"a": "red", "f": "blue"}
    expect(page.locator("[data-chapter]:visible")).to_contain_text("Captured: A")
    page.get_by_role("button", name="Replay").press("Enter")
    expect(page.get_by_role("heading", name="After round 2")).to_be_visible()
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    for summary in ("#round-2 summary", "#chart summary"):
        page.locator(summary).press("Enter")
    expect(page.locator("#round-2 .fight")).to_contain_text("Kamikaze · Blue 2")
    expect(page.locator("#chart tbody td")).to_have_text(["1", "7", "1", "1"])
    assert_accessible(page)
    assert not overflows_sideways(page)
