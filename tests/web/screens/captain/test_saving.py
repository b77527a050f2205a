"""A placement reaches the server once, in its own round, and the phone says only what is so."""

import pytest
from playwright.sync_api import expect

from app.models.sheet import Kind, Status
from app.services.core.games import read_game
from tests.support.devices import assert_accessible
from tests.support.games import lines, ok
from tests.support.servers import eventually


def sheet(match):
    return read_game(match.server.backend, match.id).sheet("red")


def stored(match):
    return match.state("red")["placements"]


def test_a_placement_made_with_no_signal_survives_a_reload_and_goes_by_itself(match, phone):
    phone.network.cut()
    phone.send_unanswered("a", "soldier")
    expect(phone.page.locator("#receipt")).to_contain_text("Not received yet")
    phone.network.mend()
    phone.network.delays_saves = True
    phone.page.reload()
    phone.becomes("waiting")
    assert (phone.stands(), stored(match)) == (lines("red", soldier="a"), [])
    phone.network.mend()
    phone.becomes("received")
    assert stored(match) == lines("red", soldier="a")


def test_a_double_tap_and_resends_after_lost_answers_have_one_effect(match, phone):
    phone.network.loses_answers = True
    phone.place("a", "soldier")
    phone.page.locator("#send").evaluate("(button) => { button.click(); button.click(); }")
    phone.wait_until(lambda: phone.network.lost_answers >= 3)
    phone.network.mend()
    phone.wait_until(lambda: not phone.page.evaluate("localStorage[`messages:${location.pathname}`]"))
    assert (sheet(match).version, stored(match)) == (1, phone.stands())
    saved_at = match.screen("referee")[0].get(f"/games/{match.id}/desk").text
    assert phone.page.locator("#receipt").inner_text().split("(")[1].rstrip(")") in saved_at


def test_a_second_save_builds_on_a_first_that_arrived_unacknowledged(match, phone):
    phone.network.delays_saves = True
    phone.send_unanswered("a", "soldier")
    phone.send_unanswered("b", "loner")
    assert phone.network.deliver_delayed_save() == 200
    phone.network.mend()
    phone.becomes("received")
    assert stored(match) == phone.stands() == lines("red", soldier="a", loner="b")


@pytest.mark.parametrize("newer", ["a", "c"], ids=["back to what was stored", "something new"])
def test_an_old_retry_never_overwrites_a_newer_save(match, phone, newer):
    phone.place("a", "soldier")
    phone.send()
    phone.network.delays_saves = True
    phone.send_unanswered("b", "soldier")
    phone.place(newer, "soldier")
    phone.network.mend()
    phone.send()
    assert phone.network.deliver_delayed_save() == 409
    assert stored(match) == phone.stands() == lines("red", soldier=newer)


def test_an_old_retry_never_overwrites_a_referees_entry(match, phone):
    phone.network.cut()
    phone.send_unanswered("a", "soldier")
    match.place("red", by="referee", loner="b")
    phone.network.mend()
    phone.sees("#conflict")
    expect(phone.page.locator("#conflict")).to_contain_text("(Loner) → B")
    assert_accessible_with_timers(phone)
    phone.tap("#take-theirs")
    assert (phone.state, phone.stands()) == ("received", lines("red", loner="b"))
    assert stored(match) == lines("red", loner="b")


def test_a_save_that_arrives_after_the_fight_is_refused_and_offered_to_the_referee(match, phone):
    phone.network.delays_saves = True
    phone.send_unanswered("a", "soldier")
    match.fight()
    phone.sees('[data-phase="reporting"]')
    phone.becomes("waiting")
    phone.network.mend()
    phone.sees("#mishap")
    phone.page.reload()
    expect(phone.page.locator("#mishap")).to_contain_text("Too late")
    (offer,) = sheet(match).amendments
    assert (offer.kind, offer.status, offer.moves[0].after.street) == (Kind.LATE_PLAN, Status.PENDING, "a")
    assert stored(match) == []
    assert_accessible_with_timers(phone)
    phone.tap("#mishap-seen")
    expect(phone.page.locator("#orders")).to_be_hidden()


def test_an_old_retry_never_lands_in_another_round(match, phone):
    phone.network.cut()
    phone.send_unanswered("a", "soldier")
    match.play()
    phone.network.mend()
    phone.sees("#mishap")
    expect(phone.page.locator("#mishap")).to_contain_text("meant for round 1")
    assert (phone.state, phone.stands(), stored(match)) == ("nothing_sent", [], [])


def test_a_save_that_was_in_time_is_not_called_late_because_its_answer_was_lost(match, phone):
    phone.network.delays_saves = True
    phone.send_unanswered("a", "soldier")
    phone.network.cut()
    assert phone.network.deliver_delayed_save() == 200
    assert match.play()["owners"] == {"a": "red"}
    phone.network.mend()
    phone.sees('[data-round="2"]')
    phone.becomes("nothing_sent")
    expect(phone.page.locator("#mishap")).to_be_hidden()


@pytest.mark.parametrize("is_published", [False, True])
def test_a_late_plan_that_was_accepted_unheard_is_not_said_to_have_failed(match, phone, is_published):
    phone.network.delays_saves = True
    phone.send_unanswered("a", "soldier")
    phone.network.cut()
    match.fight()
    assert phone.network.deliver_delayed_save() == 409
    ok(match.in_round("amendments/red/1", accept=True))
    if is_published:
        match.publish()
    phone.network.mend()
    phone.wait_until(lambda: not phone.page.evaluate("localStorage[`messages:${location.pathname}`]"))
    phone.sees('[data-round="2"]' if is_published else '[data-status="accepted"]')
    expect(phone.page.locator("#mishap")).to_be_hidden()
    assert read_game(match.server.backend, match.id).play.late_messages == ()


def test_a_draft_saves_itself_after_a_rest_and_when_the_page_is_left(match, phone):
    phone.place("a", "soldier")
    phone.pass_seconds(7)
    assert (phone.state, stored(match)) == ("unsent", [])
    phone.becomes("received")
    assert stored(match) == lines("red", soldier="a")
    phone.place("b", "loner")
    phone.page.goto("about:blank")
    eventually(lambda: stored(match) == lines("red", soldier="a", loner="b"))


def test_a_draft_that_could_not_save_itself_is_offered_to_the_referee(match, phone):
    phone.place("a", "soldier")
    match.place("red", loner="b")
    phone.sees("#conflict")
    phone.pass_seconds(10)
    match.fight()
    phone.sees("#mishap >> text=counts only if a referee accepts it")
    (offer,) = sheet(match).amendments
    assert (stored(match), offer.status, len(offer.moves)) == (lines("red", loner="b"), Status.PENDING, 2)
    ok(match.in_round("amendments/red/1", accept=False))
    phone.sees("#mishap >> text=did not accept")


def test_a_placement_that_the_first_release_left_waiting_is_delivered(match, phone):
    parcel = {"key": "k", "round": 1, "placements": lines("red", mole="c"), "baseVersion": 0, "replaces": []}
    phone.page.evaluate(
        "(parcel) => localStorage.setItem(`outbox:${location.pathname}`, JSON.stringify(parcel))", parcel
    )
    phone.page.reload()
    phone.becomes("received")
    assert stored(match) == phone.stands() == parcel["placements"]


def test_a_second_tab_follows_the_firsts_save_and_makes_no_draft_of_its_old_screen(match, phone):
    tab = phone.page.context.new_page()
    tab.goto(phone.page.url)
    expect(tab.locator("#send")).to_be_visible()
    phone.network.loses_answers = True
    phone.place("a", "soldier")
    phone.tap("#send")
    phone.wait_until(tab.locator('[data-placed="a"]').is_visible)
    assert tab.locator("#dispatch").get_attribute("data-state") != "unsent"


def test_two_phones_see_each_others_saves_and_neither_silently_overwrites(match, phones):
    one, other = phones(), phones()
    one.place("a", "soldier")
    one.send()
    other.wait_until(lambda: other.stands() == lines("red", soldier="a"))
    expect(other.page.locator("#notice")).to_contain_text("another device")
    other.page.keyboard.press("Escape")
    other.place("b", "loner")
    one.place("c", "mole")
    one.send()
    other.sees("#conflict")
    assert (other.stands(), stored(match)) == (lines("red", soldier="a", loner="b"), one.stands())
    other.tap("#keep-mine")
    other.becomes("received")
    one.wait_until(lambda: one.stands() == other.stands())
    assert stored(match) == lines("red", soldier="a", loner="b")


@pytest.mark.parametrize(("status", "body"), [(404, "Tunnel not found"), (200, "{}"), (403, '{"error": 1}')])
def test_an_answer_that_is_not_the_servers_is_neither_receipt_nor_refusal(match, phone, status, body):
    phone.page.evaluate("window.isSamePage = true")
    phone.network.own_answer = f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    phone.network.cut()
    phone.network.is_cut = False
    phone.send_unanswered("a", "soldier")
    phone.sees("#stale")
    phone.network.mend()
    phone.becomes("received")
    assert (stored(match), phone.page.evaluate("window.isSamePage")) == (lines("red", soldier="a"), True)


def assert_accessible_with_timers(phone):
    phone.page.clock.resume()
    assert_accessible(phone.page)
