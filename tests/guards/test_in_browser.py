"""What only a browser can show: the address bar, referrers, other sites, the security policy, and scripts' use of names."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support import hostile
from tests.support.devices import LAPTOP, PHONE, snap
from tests.support.games import events, ok
from tests.support.hostile import MARKUP
from tests.support.pages import Captain, wait_for
from tests.support.servers import ORGANISER_KEY
from tests.support.worlds import World


@contextmanager
def other_site(html):
    """On another port of the same host, the one place from which a browser sends even SameSite cookies."""
    referrers = []

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            referrers.append(self.headers["Referer"] if self.path == "/" else None)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://game.test:{site.server_port}/", referrers
        site.shutdown()


def test_a_token_leaves_the_address_bar_and_the_history_and_is_in_no_address_or_referrer(devices, server, match):
    page, sent = devices.open("about:blank"), []
    page.on("request", lambda request: sent.append((urlsplit(request.url)[2:4], request.headers.get("referer"))))
    secrets = {match.tokens["red"]: "**/teams/red", match.tokens["referee"]: "**/desk", ORGANISER_KEY: "**/organiser"}
    for secret, home in secrets.items():
        page.goto(f"{server.phone_url}/join#{secret}", wait_until="commit")
        page.wait_for_url(home)
        assert page.evaluate("document.cookie") == ""
    history = [each["url"] for each in page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]]
    stored = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert len(history) > 3 and len(sent) > 10
    assert [secret for secret in secrets if secret in f"{history} {sent} {stored}"] == []

    with other_site("Elsewhere") as (address, referrers):
        page.evaluate("(address) => { location.href = address; }", address)
        page.wait_for_url(address)
    assert set(referrers) == {None}


def test_another_site_can_neither_write_nor_read_nor_frame_with_a_referees_cookie(devices, server, match):
    page = devices.join(match, "referee", LAPTOP)
    desk = page.url
    with other_site(
        f'<form method="post" action="{desk}/pause"><button>Win</button></form><iframe src="{desk}"></iframe>'
    ) as (address, _):
        # Not the watched page, since here a breach of the policy is what should happen.
        lure = page.context.new_page()
        lure.goto(address)
        assert lure.frames[1].locator("#clock-bar").count() == 0
        fetching = "([url, options]) => fetch(url, {credentials: 'include', ...options}).then((answer) => answer.text(), () => 'refused')"
        assert lure.evaluate(fetching, [desk, {}]) == "refused"
        lure.evaluate(
            fetching, [f"{desk}/pause", {"method": "POST", "mode": "no-cors", "referrerPolicy": "no-referrer"}]
        )
        lure.get_by_text("Win").click()
        expect(lure.locator("main")).to_contain_text("came from another site")
    assert not match.state()["paused"]
    page.evaluate(fetching, [f"{desk}/pause", {"method": "POST"}])
    assert match.state()["paused"]


def test_markup_that_did_get_into_a_page_would_not_run(devices, server, match):
    page = devices.open("about:blank").context.new_page()
    page.goto(f"{server.phone_url}/games/{match.id}/map")
    with other_site("window.ran = true") as (address, fetched):
        page.evaluate(
            """(address) => {
              window.blocked = [];
              addEventListener("securitypolicyviolation", (event) => blocked.push(event.effectiveDirective));
              document.body.append(document.createRange().createContextualFragment(
                `<script>window.ran = true</script><script src="${address}"></script>
                 <img src="${address}" onerror="window.ran = true"><p style="color: red">`));
            }""",
            address,
        )
        page.wait_for_function("() => blocked.length >= 5")
    assert set(page.evaluate("blocked")) == {"script-src-elem", "script-src-attr", "img-src", "style-src-attr"}
    assert (page.evaluate("window.ran"), fetched) == (None, [])


def test_a_screen_that_gets_no_stream_still_follows_the_game(devices, server, match):
    server.settings.max_streams = 1
    with server.http.stream("GET", f"{match.path}/events") as only:
        listening = events(only)
        next(listening)
        page = devices.open("about:blank")
        with page.expect_response(lambda response: "live=stream" in response.url) as refused:
            page.goto(f"{server.phone_url}/games/{match.id}/clock")
        assert refused.value.status == 429
        ok(match.post("/pause"))
        expect(page.locator("#live")).to_contain_text("aused")


def test_hostile_names_and_ids_stay_text_where_scripts_draw_them(devices, server):
    world = World(server, hostile.planning, **hostile.SETTINGS)
    world.new_board(hostile.TOWN)
    match = world.match

    def assert_is_text(page, name):
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.locator("xx, [onx]").count() == 0
        snap(page, f"hostile-{name}")

    owners = [[hostile.NEAR, hostile.FIRST], [hostile.OTHER, hostile.SECOND]]
    captain = Captain(devices.join(match, hostile.FIRST, PHONE))
    captain.place(hostile.THIRD, "soldier")
    captain.place(hostile.OTHER, "commander")
    captain.choose("hypnotist")
    captain.page.locator("[data-choice]", has_text="0 ").tap()
    captain.send()
    assert {line["street"] for line in match.state(hostile.FIRST)["placements"]} == {
        hostile.THIRD,
        hostile.OTHER,
        hostile.NEAR,
    }
    assert_is_text(captain.page, "captain")

    page = devices.open(f"{server.phone_url}/games/{match.id}/map")
    painted = "(all) => all.map((each) => [each.dataset.street, each.dataset.owner]).sort()"
    for screen in (page, captain.page):
        expect(screen.locator(".map [data-street][data-owner]")).to_have_count(2)
        assert screen.locator(".map [data-street][data-owner]").evaluate_all(painted) == owners
    hostile.fight(match)
    wait_for(captain.page, "reporting")
    assert_is_text(captain.page, "report")

    desk = devices.join(match, "referee", LAPTOP)
    assert_is_text(desk, "desk")
    match.publish()
    for name, screen in (("end", captain.page), ("last-desk", desk), ("map", page)):
        wait_for(screen, "finished")
        assert_is_text(screen, name)

    page.goto(f"{server.phone_url}/join#{world.organiser.key}", wait_until="commit")
    page.wait_for_url("**/organiser")
    for name, path in (("chronicle", f"/games/{match.id}/chronicle"), ("editor", f"/organiser/boards/{world.board}")):
        page.goto(server.phone_url + path)
        assert_is_text(page, name)
