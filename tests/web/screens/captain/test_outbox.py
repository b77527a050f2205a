"""Whatever a captain says after the fight is kept on the phone, arrives once, and is shown as it stands."""

import pytest
from playwright.sync_api import expect

from app.models.sheet import Kind, Status
from app.services.core.games import read_game
from tests.support.devices import LAPTOP, assert_accessible, overflows_sideways, snap
from tests.support.games import lines, ok

BAD_GATEWAY = b"HTTP/1.1 502 X\r\nContent-Type: text/html\r\nContent-Length: 20\r\n\r\n<h1>Bad Gateway</h1>"


def game(match):
    return read_game(match.server.backend, match.id)


def said(match):
    return [(each.kind, each.status) for each in game(match).sheet("red").amendments]


@pytest.fixture
def planned(match):
    match.place("red", soldier="a", hypnotist="a", mole="b")
    match.place("blue", soldier="a", loner="a")


@pytest.fixture
def fought(match, planned):
    match.reach_fight()


def run_to_the_fight(phone):
    seconds = phone.match.state()["fight_at"] - phone.match.server.clock() + 1
    phone.match.server.clock.advance(seconds)
    phone.page.clock.fast_forward(int(seconds * 1000))
    phone.sees("#report")


def test_with_no_signal_since_before_the_fight_everything_is_kept_and_arrives_once(match, planned, phones):
    phone = phones(locale="cs-CZ")
    page = phone.page
    phone.network.cut()
    run_to_the_fight(phone)
    phone.sees("#stale")
    snap(page, "offline-fight")
    page.locator("#pick-6 select").select_option("blue/5")
    page.locator('[name=absent][value="red/7"]').check()
    phone.tap("#report-send")
    phone.tap("#ask-for-change")
    page.locator('[data-player="red/1"] [name=streets]').select_option("c")
    snap(page, "offline-request")
    phone.tap("#request-send")
    phone.tap("#complaint summary")
    page.locator("#complaint input").fill("Přišli pozdě")
    phone.tap("#complaint button")
    phone.sees('#outbox [data-state="waiting"]')
    expect(page.locator("#outbox")).to_contain_text("Hlášení · Žádost o změnu · Spor: Zatím nedoručeno")
    snap(page, "offline-waiting")
    assert not overflows_sideways(page)

    page.route("**/rounds/1/*", lambda route: route.abort())
    phone.network.mend()
    page.reload()
    expect(page.locator('[name=absent][value="red/7"]')).to_be_checked()
    expect(page.locator("#pick-6 [aria-pressed=true]")).to_contain_text("5")
    page.unroute("**/rounds/1/*")
    phone.sees('#outbox [data-state="received"]')
    phone.sees("[data-dispute]")
    snap(page, "all-received", full_page=True)
    assert said(match) == [(Kind.PICK, "applied"), (Kind.WITHDRAWAL, "applied"), (Kind.REQUEST, "pending")]
    assert [move.player for move in game(match).sheet("red").amendments[2].moves] == ["red/1"]
    assert [each.note for each in game(match).play.disputes] == ["Přišli pozdě"]
    page.clock.resume()
    assert_accessible(page)


def test_an_older_plan_from_a_phone_without_signal_is_announced_and_both_phones_hear_what_counts(
    match, phones, devices
):
    phone = phones(locale="cs-CZ")
    phone.network.cut()
    phone.send_unanswered("a", "soldier")
    match.server.clock.advance(60)
    match.place("red", loner="b")
    run_to_the_fight(phone)
    phone.tap("#report-send")
    snap(phone.page, "own-plan")
    phone.network.mend()
    phone.sees('#report[data-state="pending"]')
    expect(phone.page.locator("#mishap")).to_be_visible()
    snap(phone.page, "late-plan")
    assert said(match) == [(Kind.LATE_PLAN, Status.PENDING)]

    desk = devices.join(match, "referee", LAPTOP, locale="cs-CZ")
    expect(desk.locator('#request-red-1 [data-age="older"]')).to_be_visible()
    snap(desk, "desk-older-plan")
    desk.locator('#request-red-1 [value="true"]').click()
    phone.sees('[data-status="accepted"]')
    expect(phone.page.locator("#mishap")).to_be_hidden()
    assert game(match).sheet("red").confirmed == {"red/1"}
    other, path = match.screen("red")
    assert "It counts in place of the plan that was sealed" in other.get(path).text


def test_a_pick_is_corrected_before_its_answer_and_a_void_one_is_pointed_out(match, fought, phone):
    phone.network.cut()
    phone.tap('#pick-6 [value="blue/1"]')
    phone.tap('#pick-6 [value="blue/5"]')
    phone.network.mend()
    phone.sees('#outbox [data-state="received"]')
    assert (said(match), game(match).sheet("red").placements[1].hypnotises) == ([(Kind.PICK, "applied")] * 2, "blue/5")
    expect(phone.page.locator('#outbox [data-state="refused"]')).to_have_count(0)
    ok(match.in_round("reports/blue", absent=["blue/5"]))
    phone.sees("#pick-6 >> text=The pick of Blue 5 no longer counts")
    match.publish()
    phone.sees("text=In A the pick of Blue 5 did not count")


def test_a_late_report_is_shown_as_arrived(match, fought, clock, phone):
    clock.advance(310)
    phone.tap("#report-send")
    phone.sees('#report[data-state="pending"]')
    phone.page.reload()
    expect(phone.page.locator("#report-told")).to_contain_text("The desk has your report, and a referee decides")
    expect(phone.page.locator("#report-send")).to_be_hidden()
    ok(match.in_round("amendments/red/1", accept=False))
    phone.sees("#report-send")


def test_a_request_keeps_an_absentees_card_and_survives_what_another_phone_reports(match, planned, phones):
    swapped = [{"player": "red/1", "card": "mole", "street": "b"}, *lines("red", loner="a", commander="a")]
    ok(match.put("red", swapped))
    match.reach_fight()
    ok(match.in_round("reports/red", "red", absent=["red/1"]))
    phone = phones()
    phone.tap("#ask-for-change")
    phone.page.locator('[data-player="red/1"] [name=streets]').select_option("b")
    ok(match.in_round("reports/red", "red", absent=["red/5"]))
    phone.sees("#amendment-2")
    phone.tap("#request-send")
    phone.sees('#amendment-3[data-status="pending"]')
    ok(match.in_round("amendments/red/3", accept=True))
    assert match.state("red")["placements"] == [swapped[0], swapped[2]]


def test_behind_a_502_a_report_waits_under_a_visible_clock_and_after_the_publication_it_is_kept(
    match, fought, phones, devices
):
    phone = phones(locale="cs-CZ")
    page = phone.page
    phone.network.own_answer = BAD_GATEWAY
    phone.network.cut()
    phone.network.is_cut = False
    page.locator('[name=absent][value="red/7"]').check()
    phone.tap("#report-send")
    phone.sees('#outbox [data-state="waiting"]')
    phone.sees("#stale")
    assert "Bad Gateway" not in page.content()
    page.evaluate("scrollTo(0, 300)")
    banner, bar = page.locator("#stale").bounding_box(), page.locator("#clock-bar")
    phone.wait_until(lambda: bar.bounding_box()["y"] == pytest.approx(banner["y"] + banner["height"], abs=1), 5)
    snap(page, "bad-gateway")
    match.publish()
    phone.network.mend()
    phone.sees('#outbox [data-state="refused"] >> text=rozhodčí si to můžou přečíst')
    phone.sees('[data-round="2"]')
    snap(page, "too-late")
    phone.tap("#outbox button")
    expect(page.locator("#outbox")).to_be_empty()

    desk = devices.join(match, "referee", LAPTOP, locale="cs-CZ")
    expect(desk.locator("#late-message-1")).to_contain_text("Red\xa07")
    snap(desk, "desk-too-late")
    desk.route("**/seen", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), times=1)
    desk.locator("#late-message-1 button").click()
    expect(desk.locator("#notice")).to_contain_text("Server neodpověděl")
    desk.locator("#late-message-1 button").click()
    expect(desk.locator("#late-messages")).to_have_count(0)


def test_a_roll_call_is_answered_without_signal_but_never_for_a_later_one(match, phone, clock):
    desk, path = match.screen("referee")
    ok(desk.post(f"{path}/safety/roll-call/start"))
    phone.sees("#roll-call")
    phone.network.cut()
    phone.tap('[data-roll="red/1"]')
    expect(phone.page.locator('[data-roll="red/1"]')).to_have_attribute("aria-pressed", "true")
    snap(phone.page, "roll-call")
    phone.network.mend()
    phone.sees('#outbox [data-state="received"]')
    assert game(match).play.roll_call.present == {"red/1"}
    phone.network.cut()
    phone.tap('[data-roll="red/2"]')
    clock.advance(120)
    ok(desk.post(f"{path}/safety/roll-call/end"))
    ok(desk.post(f"{path}/safety/roll-call/start"))
    phone.network.mend()
    phone.sees("#outbox >> text=earlier roll call")
    assert game(match).play.roll_call.present == set()
    expect(phone.page.locator('[data-roll][aria-pressed="true"]')).to_have_count(0)
