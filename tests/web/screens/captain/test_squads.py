"""A captain sees which squads have answered, and answers for one that has no phone."""

from playwright.sync_api import expect

from app.services.core.games import read_game
from tests.support.devices import assert_accessible, overflows_sideways, snap
from tests.support.games import lines, ok


def test_a_captain_answers_for_a_squad_without_signal_then_sees_its_fight_and_objects(match, phones):
    match.place("red", soldier="a", hypnotist="a", commander="a", mole="b")
    match.place("blue", soldier="a", loner="a")
    phone = phones(locale="cs-CZ")
    page = phone.page
    expect(page.locator('[data-pin="a"] .bolt')).to_be_visible()
    snap(page, "numbers")
    match.reach_fight()
    ok(match.in_round("sightings", "red", street="b", seen=["red/7"]))
    phone.sees('[data-said="stands"] [value="b"]')
    expect(page.locator("#report-send")).to_be_visible()

    phone.network.cut()
    phone.tap('[data-said="nothing"] [value="a"]')
    expect(page.locator("#sighting input")).to_have_count(16)
    expect(page.locator("#sighting :checked")).to_have_count(0)
    for player in ("red/1", "red/6", "blue/1", "blue/5"):
        phone.tap(f'#sighting [value="{player}"]')
    expect(page.locator("#sighting-left-out")).to_have_text("Nahlásí se, že chybí: Sova-red.")
    snap(page, "sighting")
    assert not overflows_sideways(page)
    phone.tap("#sighting-send")
    expect(page.locator("#report")).to_have_attribute("data-state", "by_squads")
    snap(page, "sighting-sent")
    phone.network.mend()
    phone.sees('[data-said="stands"] [value="a"]')
    assert match.state("red")["placements"] == lines("red", soldier="a", hypnotist="a", mole="b")
    expect(page.locator('[data-fight="a"]')).to_have_count(0)

    phone.tap('#pick-6 [value="blue/5"]')
    phone.sees('[data-fight="a"]')
    page.locator('[data-fight="a"]').scroll_into_view_if_needed()
    snap(page, "witnessed")
    phone.tap('[data-object="b"]')
    page.keyboard.type("Byl tam i modrý")
    page.keyboard.press("Enter")
    phone.sees('[data-dispute="b"]')
    assert [each.note for each in read_game(match.server.backend, match.id).play.disputes] == ["Byl tam i modrý"]

    phone.tap('#squad-list [value="b"]')
    phone.tap('#sighting [value="blue/2"]')
    page.clock.resume()
    assert_accessible(page)
    phone.tap("#sighting-send")
    phone.sees('[data-said="waiting"] [value="b"]')


def test_a_code_that_was_asked_for_before_the_scripts_came_is_shown(match, devices):
    page, held = devices.join(match, "red"), []
    page.route("**/htmx.min.js", lambda route: held.append(route))
    page.goto(page.locator("#player-links").evaluate("(link) => link.href"), wait_until="commit")
    page.locator('[data-player="red/2"] summary').tap()
    for route in held:
        route.continue_()
    page.unroute("**/htmx.min.js")
    expect(page.locator("#link-2 .typed-code")).to_be_visible()


def test_a_captain_shows_one_childs_code_at_a_time_and_replaces_it(match, devices):
    def opens(code):
        return match.server.client().post("/join", data={"token": code}).is_redirect

    page = devices.join(match, "red", locale="cs-CZ")
    page.locator("#player-links").tap()
    page.locator('[data-player="red/2"] summary').tap()
    other = page.locator("#link-2 .typed-code").inner_text()
    page.locator('[data-player="red/4"] summary').tap()
    old = page.locator("#link-4 .typed-code").inner_text()
    expect(page.locator(".typed-code")).to_have_count(1)
    expect(page.locator("#link-4 .qr")).to_be_in_viewport(ratio=1)
    snap(page, "player-code")
    assert opens(old)
    page.locator("#link-4 button").tap()
    expect(page.locator("#link-4 .notice")).to_be_visible()
    assert [opens(code) for code in (old, page.locator(".typed-code").inner_text(), other)] == [False, True, True]
    assert_accessible(page)
    page.reload()
    expect(page.locator(".tag.good")).to_have_count(2)
    snap(page, "player-links")

    client, path = match.screen("red")
    for action in ("show", "reissue"):
        answers = [client.post(f"{path}/player-links/{action}", data={"player": who}) for who in ("blue/1", "red/77")]
        assert [each.status_code for each in answers] == [403, 404]
