"""Screens stay current, or say that they are not. Seconds are counted on the page's own clock, which tests move."""

import pytest
from playwright.sync_api import expect

from tests.support.devices import TABLET
from tests.support.games import lines
from tests.support.networks import Network
from tests.support.pages import Captain, owners_on_map, wait_for
from tests.support.servers import SATURDAY, eventually

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_streaming(phone):
    """Waits until the stream has brought something."""
    phone.match.place("red", soldier="a")
    phone.becomes("received")


@pytest.mark.parametrize("is_told", [True, False], ids=["a locked screen", "a closed lid"])
def test_a_page_that_slept_across_a_publication_is_current_within_three_seconds(match, phone, is_told):
    is_streaming(phone)
    if is_told:
        phone.page.evaluate(HIDE, True)
    # Its connections die while it sleeps, and nobody tells it.
    phone.network.fall_silent()
    match.play()
    phone.network.mend()
    phone.page.clock.set_system_time(phone.page.evaluate("Date.now()") / 1000 + 900)
    if is_told:
        phone.page.evaluate(HIDE, False)
    phone.pass_seconds(3)
    wait_for(phone.page, "planning", 2)
    assert owners_on_map(phone.page) == {"a": "red"}
    expect(phone.page.locator("#stale")).to_be_hidden()


def test_command_time_allows_for_a_sleep_with_no_signal_but_not_for_a_clock_that_was_set(match, clock, phone):
    def shown():
        hours, minutes, seconds = map(int, phone.page.locator("#command-time").inner_text().split(":"))
        return SATURDAY + (hours - 14) * 3600 + minutes * 60 + seconds

    clock.set(clock())
    clock.running = False
    phone.network.cut()
    before = shown()
    phone.page.clock.set_system_time(phone.page.evaluate("Date.now()") / 1000 + 420)
    phone.pass_seconds(1)
    assert shown() - before == pytest.approx(421, abs=1)
    phone.network.mend()
    phone.wait_until(lambda: abs(shown() - clock()) < 2)


def test_a_connection_that_dies_silently_is_shown_as_stale_within_fifteen_seconds(match, phone):
    is_streaming(phone)
    phone.network.fall_silent()
    expect(phone.page.locator("#stale")).to_be_hidden()
    phone.pass_seconds(15)
    expect(phone.page.locator("#stale")).to_be_visible()
    match.play()
    phone.network.mend()
    phone.sees('[data-round="2"]')
    expect(phone.page.locator("#stale")).to_be_hidden()


@pytest.mark.parametrize("block", [10**9, 1024], ids=["for good", "in blocks"])
def test_behind_a_proxy_that_buffers_streams_a_screen_updates_within_five_seconds(match, phone, block):
    phone.network.stream_block = block
    phone.page.reload()
    phone.wait_until(lambda: phone.network.count("live=view"))
    for number in (2, 3):
        match.play()
        # A second at a time, with the real time that an answer needs in between.
        for _ in range(5):
            phone.pass_seconds(1)
            phone.page.wait_for_timeout(100)
        wait_for(phone.page, "planning", number)
        expect(phone.page.locator("#stale")).to_be_hidden()


def test_what_a_proxy_kept_back_never_replaces_something_newer(match, phone):
    is_streaming(phone)
    phone.network.stream_block = 10**9
    match.place("red", soldier="b")
    eventually(phone.network.is_keeping_back)
    match.play()
    phone.place("a", "loner")
    phone.tap("#send")
    wait_for(phone.page, "planning", 2)
    phone.page.evaluate(
        "() => { window.rounds = []; document.addEventListener('live', () => rounds.push(document.getElementById('clock-bar').dataset.round)); }"
    )
    phone.network.mend()
    match.place("red", mole="f")
    expect(phone.page.locator('[data-card="mole"]')).to_have_attribute("data-placed", "f")
    assert set(phone.page.evaluate("rounds")) == {"2"}


def test_ten_tabs_do_not_block_a_save_and_all_stay_current(match, devices):
    network = Network(match.server)
    first = devices.open(f"{network.url}/join#{match.tokens['red']}", TABLET)
    first.wait_for_url("**/games/**")
    tabs = [first, *(first.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(first.url)
    captain = Captain(tabs[-1])
    captain.place("a", "soldier")
    captain.send()
    assert match.state("red")["placements"] == lines("red", soldier="a")
    for tab in tabs:
        expect(tab.locator('[data-placed="a"]')).to_be_visible()
    network.close()


def test_a_restart_of_the_server_needs_no_reload_anywhere(server, match, devices):
    captain = Captain(devices.join(match, "red"))
    pages = [captain.page, devices.join(match, "referee"), devices.open(f"{server.phone_url}/games/{match.id}/map")]
    for page in pages:
        wait_for(page, "planning", 1)
        page.evaluate("window.isSamePage = true")
    server.stop()
    captain.place("a", "soldier")
    captain.tap("#send")
    expect(captain.page.locator("#dispatch")).to_have_attribute("data-state", "waiting")
    server.start()
    expect(captain.page.locator("#dispatch")).to_have_attribute("data-state", "received")
    assert match.play()["owners"] == {"a": "red"}
    for page in pages:
        wait_for(page, "planning", 2)
        assert page.evaluate("window.isSamePage")
