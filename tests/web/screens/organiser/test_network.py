"""The organiser's question of how phones get here, and the tunnel behind it."""

import io
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from app.services.access.key_throttle import WRONG_KEYS
from app.services.network import tunnel as tunnels
from app.services.network.phone_test import VALID_SECONDS, read_test
from app.services.network.tunnel import Stage
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import Match, bearer, new_game, ok
from tests.support.postgres import free_port
from tests.support.servers import ORGANISER_KEY, eventually
from tests.support.tunnels import TOKEN, through, tunnelling

NETWORK = "/organiser/network"


@pytest.fixture
def laptop(server, tmp_path, monkeypatch):
    with tunnelling(server, tmp_path / "edge", monkeypatch) as ready:
        yield ready


def scan(page):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".test-code").first.screenshot()))).text


def test_a_volunteer_goes_from_the_question_to_a_phone_that_gets_through(server, laptop, devices, monkeypatch):
    monkeypatch.setattr("app.web.http.addresses.phone_origins", lambda *_: [server.phone_url])
    page = devices.open(f"{server.url}/join#{ORGANISER_KEY}", locale="cs-CZ")
    expect(page.get_by_role("heading", name="Moje hry")).to_be_visible()
    snap(page, "network-home", full_page=True)
    page.get_by_role("link", name="Jak se telefony spojí").click()
    page.get_by_role("button", name="Vyzkoušet telefonem").click()
    for cause in ("Mobilní data.", "Firewall.", "Síť pro hosty."):
        expect(page.locator(".causes")).to_contain_text(cause)
    snap(page, "network-wifi", full_page=True)
    assert_accessible(page)
    phone = devices.open(scan(page), PHONE, locale="cs-CZ", ignore_https_errors=True)
    snap(phone, "network-hello")
    expect(page.locator("#arrived")).to_be_visible()

    server.settings.cloudflared = laptop.stand_in.folder / "not-installed"
    page.locator("#way-tunnel").click()
    expect(page.locator("#installing")).to_be_visible()
    snap(page, "network-installing", full_page=True)
    server.settings.cloudflared = laptop.stand_in.program
    page.get_by_role("link", name="Hotovo, hledat znovu").click()
    expect(page.locator("#way")).to_contain_text("bez záruky")
    page.locator("#named summary").click()
    snap(page, "network-tunnel-off", full_page=True)
    assert laptop.stand_in.runs == []
    page.get_by_role("button", name="Zapnout tunel přes Cloudflare").click()
    expect(page.locator("[data-tunnel=up]")).to_be_visible()
    expect(page.locator("#arrived")).to_be_hidden()
    assert scan(page).startswith(laptop.tunnel.state.origin)
    phone.goto(scan(page))
    expect(page.locator("#arrived")).to_be_visible()
    snap(page, "network-tunnel-on", full_page=True)

    page.set_viewport_size(PHONE["viewport"])
    assert not overflows_sideways(page)
    page.get_by_role("button", name="Vypnout tunel").click()
    expect(page.locator("#way-wifi")).to_contain_text("používá se")
    assert not laptop.stand_in.is_running


def test_neither_the_laptop_itself_nor_an_old_code_turns_the_test_green(server, laptop, monkeypatch):
    ok(laptop.organiser.post(f"{NETWORK}/test"))
    old, _ = read_test(server.backend)
    ok(laptop.organiser.post(f"{NETWORK}/test"))
    current, _ = read_test(server.backend)
    assert server.http.get(f"/hello/{old}", headers={"Host": "game.test"}).json()["code"] == "phone_test_over"
    assert "the laptop itself" in server.http.get(f"/hello/{current}").text
    monkeypatch.setattr("app.web.screens.public.phone_test.local_addresses", lambda: ["127.0.0.1"])
    assert "the laptop itself" in server.http.get(f"/hello/{current}", headers={"Host": "game.test"}).text
    assert read_test(server.backend) == (current, None)
    server.clock.advance(VALID_SECONDS + 1)
    assert read_test(server.backend) == (None, None)


def test_the_desk_follows_the_tunnel_which_is_restarted_only_when_it_must_be(server, laptop, match):
    desk, path = match.screen("referee")
    assert desk.get(f"{path}/network").text.strip() == ""
    first = laptop.switch_on()
    assert laptop.switch_on() == first
    assert 'data-tunnel="up"' in desk.get(f"{path}/network").text

    (laptop.stand_in.folder / "offline").touch()
    assert laptop.reach(Stage.DOWN) == first
    assert 'data-tunnel="down"' in desk.get(f"{path}/network").text
    (laptop.stand_in.folder / "offline").unlink()
    assert (laptop.reach(Stage.UP), len(laptop.stand_in.runs)) == (first, 1)

    (laptop.stand_in.folder / "offline").touch()
    laptop.reach(Stage.DOWN)
    server.clock.advance(tunnels.PATIENCE_SECONDS + 1)
    eventually(lambda: len(laptop.stand_in.runs) == 2)
    (laptop.stand_in.folder / "offline").unlink()
    second = laptop.reach(Stage.UP)
    assert second != first
    assert f'value="{second}/join"' in desk.get(f"{path}/network").text
    assert second.removeprefix("https://") in server.http.get(f"/games/{match.id}/map/addresses").text
    server.clock.advance(tunnels.NEWS_SECONDS)
    assert 'data-tunnel="up"' in desk.get(f"{path}/network").text


def test_an_open_page_of_links_gets_the_new_address(laptop, match):
    with laptop.organiser.stream("GET", f"/organiser/games/{match.id}?live=stream") as page:
        lines = page.iter_lines()
        next(lines)
        origin = laptop.switch_on()
        assert any(f"{origin}/join#" in line for line, _ in zip(lines, range(3000), strict=False))


def test_the_kit_warns_before_it_prints_a_passing_address(laptop, match):
    origin, passes = laptop.switch_on(), f"/organiser/games/{match.id}/print/passes"
    plain, asked = (laptop.organiser.get(passes + query).text for query in ("", "?passing=yes"))
    assert "so it is not printed" in plain and origin not in plain
    assert "passing address" in asked and f"{origin}/join" in asked


def test_a_named_tunnel_keeps_its_address_and_its_token_stays_secret(server, laptop, match, caplog):
    port = free_port()
    (laptop.stand_in.folder / "lasting-port").write_text(str(port))
    (laptop.stand_in.folder / "refusing").touch()
    form = {"secret": f" cloudflared.exe service install {TOKEN}\n", "address": f" HTTPS://Hra.game.test:{port}/"}
    for wrong, code in (({"secret": "heslo"}, "token"), ({"address": "hra.game.test/join"}, "address")):
        refused = laptop.organiser.post(f"{NETWORK}/tunnel/named", data=form | wrong)
        assert refused.json()["code"] == f"tunnel_{code}_unreadable"
    ok(laptop.organiser.post(f"{NETWORK}/tunnel/named", data=form))
    eventually(lambda: "failed to request" in laptop.organiser.get(NETWORK).text)
    shown = laptop.organiser.get(NETWORK).text
    (laptop.stand_in.folder / "refusing").unlink()
    origin = laptop.reach(Stage.UP)
    assert origin == f"https://hra.game.test:{port}"

    laptop.stand_in.crash()
    eventually(lambda: len(laptop.stand_in.runs) == 2)
    assert (laptop.reach(Stage.UP), laptop.tunnel.has_just_moved) == (origin, False)
    assert through(origin).get("/health").status_code == 200
    printed = laptop.organiser.get(f"/organiser/games/{match.id}/print/passes").text
    assert f"{origin}/join" in printed and "passing-address" not in printed

    run = laptop.stand_in.runs[-1]
    assert run["token"] == TOKEN
    assert TOKEN not in f"{shown} {run['arguments']} {caplog.text} {laptop.tunnel.choice}"
    holding = [file for file in server.folder.rglob("*.*") if file.is_file() and TOKEN.encode() in file.read_bytes()]
    assert [(file.name, file.stat().st_mode & 0o077) for file in holding] == [("tunnel.json", 0)]
    ok(laptop.organiser.post(f"{NETWORK}/tunnel/forget"))
    assert TOKEN not in holding[0].read_text()


def test_cookies_are_secure_in_the_tunnel_and_the_wifi_works_beside_it(server, laptop, match):
    origin = laptop.switch_on()
    for client, site, is_secure in ((through(origin), origin, True), (server.client(), server.url, False)):
        joined = client.post("/join", data={"token": match.tokens["red"]}, headers={"Origin": site})
        assert [each.secure for each in client.cookies.jar] == [is_secure] * 2
        assert ("No-Streams" in ok(client.get(joined.headers["location"] + "?live=view")).headers) is is_secure
    assert through(origin).get(f"{match.path}/events").json()["code"] == "no_streams_in_tunnel"
    typed = server.http.get("/join", headers={"Cf-Connecting-Ip": "203.0.113.1", "X-Forwarded-Proto": "http"})
    assert typed.headers["location"] == f"{origin}/join"


def test_a_stranger_in_the_tunnel_creates_nothing_and_locks_only_itself_out(server, laptop, match):
    origin = laptop.switch_on()
    stranger = through(origin, "203.0.113.66")
    assert stranger.post("/api/v1/games", json=new_game()).status_code == 401
    assert stranger.get("/organiser").status_code == stranger.post("/organiser/stop").status_code == 401
    assert stranger.post("/duel/tables").json()["code"] == "duel_needs_street_game"
    ok(stranger.post("/duel/tables", data={"game": match.id}))
    ok(server.client().post("/duel/tables"))
    server.app.state.site.demo_game_id = match.id
    assert stranger.post("/demo/again").status_code == 401

    for number in range(WRONG_KEYS):
        claimed = {"Cf-Connecting-Ip": f"192.0.2.{number}", "X-Forwarded-For": f"192.0.2.{number}"}
        stranger.post("/api/v1/games", headers=bearer(f"guess-{number}") | claimed)
    assert stranger.post("/api/v1/games", json=new_game(), headers=bearer(ORGANISER_KEY)).status_code == 429
    Match(SimpleNamespace(http=through(origin)))
    Match(server)


def test_cloudflares_header_counts_for_nothing_while_the_tunnel_is_off(server):
    joined = server.http.post("/join", data={"token": ORGANISER_KEY}, headers={"Cf-Connecting-Ip": "203.0.113.1"})
    assert "Secure" not in joined.headers["set-cookie"]
