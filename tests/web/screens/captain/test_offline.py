"""Over HTTPS a captain's page opens with no signal, and can be installed."""

import json

import pytest
from playwright.sync_api import expect

from tests.runner.skips import program
from tests.support.devices import PHONE
from tests.support.games import lines
from tests.support.networks import Network, certificate_for_game_test
from tests.support.pages import Captain, wait_for


@pytest.fixture
def certificate(tmp_path):
    program("openssl")
    return certificate_for_game_test(tmp_path)


@pytest.fixture
def secure(server, certificate):
    network = Network(server, tls=certificate[0])
    yield network
    network.close()


@pytest.fixture
def page(browser, devices, certificate, secure, match, tmp_path):
    """In a profile of its own, since a private window installs nothing."""
    flags = [
        "--host-resolver-rules=MAP game.test 127.0.0.1",
        "--no-proxy-server",
        f"--ignore-certificate-errors-spki-list={certificate[1]}",
    ]
    program = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"].split(" --")[0]
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=program, args=flags, locale="en-GB", **PHONE
    )
    devices.contexts.append(context)
    page = context.new_page()
    page.on("pageerror", lambda error: devices.errors.append(str(error)))
    page.goto(f"{secure.url}/join#{match.tokens['red']}")
    expect(page.locator("body[data-opens-offline]")).to_be_attached()
    return page


def test_the_page_can_be_installed_and_opens_offline_as_it_was_last_seen(match, clock, secure, page):
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    manifest = json.loads(tools.send("Page.getAppManifest")["data"])
    assert (secure.url + manifest["start_url"], manifest["display"]) == (page.url, "standalone")
    assert {match.server.http.get(icon["src"]).headers["content-type"] for icon in manifest["icons"]} == {"image/png"}
    match.play(red={"soldier": "a"})
    wait_for(page, "planning", 2)
    page.evaluate("""async () => {
      while (!(await (await caches.match(location.pathname)).text()).includes('data-round="2"'));
      while (!document.getElementById("command-time").textContent.startsWith("14:15")) await new Promise(requestAnimationFrame);
    }""")
    secure.cut()
    tools.send("Network.clearBrowserCache")
    page.reload()
    wait_for(page, "planning", 2)
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#command-time")).to_contain_text("14:15:")
    captain = Captain(page)
    captain.place("d", "loner")
    captain.tap("#send")
    page.reload()
    expect(page.locator("#receipt")).to_contain_text("Not received yet. It will be sent")
    secure.mend()
    expect(page.locator("#dispatch")).to_have_attribute("data-state", "received")
    assert match.state("red")["placements"] == lines("red", loner="d")
    expect(page.locator("#stale")).to_be_hidden()

    page.context.clear_cookies()
    assert page.goto(page.url).status == 401
    assert page.evaluate("async () => !(await caches.match(location.pathname))")


def test_a_players_orders_open_offline_too(match, secure, page):
    match.place("red", soldier="a")
    page.goto(f"{secure.url}/p#{match.tokens['red/1']}")
    expect(page.locator("body[data-opens-offline]")).to_be_attached()
    secure.cut()
    page.reload()
    expect(page.locator("#orders")).to_have_attribute("data-street", "a")
    expect(page.locator("#orders .way-map")).to_be_visible()
