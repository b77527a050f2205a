"""The planner follows whatever the referees and the organiser do to the game."""

import pytest
from playwright.sync_api import expect

from app.models.access import ORGANISER, Actor, Role
from app.rules.ranks import Rank
from app.services.access import links
from app.services.core.games import Call
from app.services.desk import announcements, corrections, publishing, timetable
from app.services.desk.troop import people
from app.services.organising import rehearsal
from tests.support.games import lines


@pytest.fixture
def referee(match):
    backend = match.server.backend
    return lambda action, *given: action(Call(backend, match.id, Actor(Role.REFEREE, "1"), backend.now()), *given)


def test_a_voided_round_is_planned_anew_and_a_save_from_the_first_try_stays_out(match, phone, referee):
    phone.place("a", "soldier")
    phone.send()
    phone.network.cut()
    phone.send_unanswered("b", "loner")
    match.fight()
    referee(timetable.void_round, 1, "a false start")
    phone.network.mend()
    phone.becomes("unsent")
    assert match.state("red")["placements"] == []
    phone.send()
    assert match.state("red")["placements"] == lines("red", soldier="a", loner="b")
    phone.network.cut()
    match.fight()
    referee(timetable.void_round, 1, "another")
    phone.network.mend()
    phone.becomes("nothing_sent")
    expect(phone.page.locator("#notice")).to_contain_text("played again")


@pytest.mark.parametrize("was_sent", [False, True])
def test_the_next_rounds_plan_outlasts_a_reopening(match, phone, referee, was_sent):
    match.play(red={"soldier": "a"})
    phone.sees('[data-round="2"]')
    phone.network.cut()
    phone.place("d", "loner")
    if was_sent:
        phone.tap("#send")
    referee(publishing.reopen, 1, "a wrong card")
    phone.network.mend()
    phone.sees('[data-round="1"]')
    phone.page.reload()
    if was_sent:
        phone.becomes("early")
    match.publish()
    phone.becomes("received" if was_sent else "unsent")
    assert phone.stands() == lines("red", loner="d")
    assert match.state("red")["placements"] == (phone.stands() if was_sent else [])
    expect(phone.page.locator("#mishap")).to_be_hidden()


def test_a_saved_stand_that_a_correction_forbids_is_pointed_out(match, phone, referee):
    match.play(red={"soldier": "a"})
    match.place("red", loner="d")
    referee(publishing.reopen, 1, "nobody came")
    match.place("red", by="referee")
    match.publish()
    phone.becomes("outdated")
    expect(phone.page.locator("#cautions")).to_contain_text("(Loner) cannot stand in D")
    phone.place("b", "loner")
    phone.send()
    referee(corrections.close_street, "b", "roadworks")
    phone.becomes("outdated")
    expect(phone.page.locator('.map [data-street="b"]')).to_have_attribute("data-closed", "")
    phone.choose("loner")
    assert "b" not in phone.offered()


def test_people_and_cards_come_and_go_in_the_middle_of_planning(match, phone, referee):
    phone.place("a", "soldier", "kamikaze", "commander")
    phone.choose("kamikaze", "mole")
    referee(people.remove_player, "red/2")
    referee(people.retire_card, "red", "mole")
    referee(people.add_player, "red", "Novák", Rank.LONER)
    phone.sees('[data-holder="red/9"]')
    expect(phone.page.locator('[data-holder="red/2"], [data-card="mole"]')).to_have_count(0)
    phone.tap("#deselect")
    phone.tap('[data-holder="red/9"]')
    phone.place("b")
    phone.send()
    newcomer = {"player": "red/9", "card": "loner-2", "street": "b"}
    assert match.state("red")["placements"] == [*lines("red", soldier="a", commander="a"), newcomer]


def test_a_reissued_link_ends_the_page_and_the_new_one_delivers_what_was_waiting(match, phone, referee):
    phone.network.cut()
    phone.send_unanswered("a", "soldier")
    access = referee(links.reissue, Actor(Role.CAPTAIN, "red"))
    match.tokens["red"] = access.token
    phone.network.mend()
    phone.sees("text=That did not work")
    assert match.state("red")["placements"] == []
    phone.page.clock.resume()
    phone.join(access.token)
    phone.becomes("received")
    assert match.state("red")["placements"] == lines("red", soldier="a")


def test_an_announcement_reaches_a_captain_who_has_scrolled_down(phone, referee):
    phone.page.evaluate("scrollTo(0, 100)")
    referee(announcements.announce, "Mind the bridge")
    phone.sees("#notice >> text=Mind the bridge")


def test_nothing_of_a_rehearsal_stays_on_the_phone(match, phone):
    phone.place("a", "soldier")
    backend = match.server.backend
    rehearsal.reset(Call(backend, match.id, ORGANISER, backend.now()), 0)
    match.post("/start")
    phone.becomes("nothing_sent")
    assert phone.stands() == []
    expect(phone.page.locator("#mishap")).to_be_hidden()
