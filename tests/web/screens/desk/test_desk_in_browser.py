"""Four teams and two referees, through every mishap, on the real pages.

In the case town a, b and c enter the hub; d hangs on a, f on d, and e on b.
"""

import pytest
from playwright.sync_api import expect

from app.maps.board_file import demo_board
from tests.support.devices import LAPTOP, PHONE, TABLET, assert_accessible, overflows_sideways, snap
from tests.support.games import Match, lines, ok
from tests.support.pages import Captain, wait_for
from tests.support.servers import SATURDAY

TEAMS = ("red", "blue", "green", "yellow")


def tab(page, name):
    page.locator(".desk-tabs").get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".desk-tabs [aria-current]")).to_have_text(name)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def unfold(page, section):
    if page.locator(f"{section}[open]").count() == 0:
        page.locator(f"{section} > summary").click()
    return page.locator(section)


def submit(form, button, **fields):
    for name, value in fields.items():
        field = form.locator(f"[name={name}]:not([type=hidden])")
        field.select_option(value) if field.evaluate("(each) => each.matches('select')") else field.fill(value)
    press(form, button)


def fight(page, street):
    return page.locator(f'#preview [data-fight="{street}"]')


def scores(page):
    rows = page.locator(".standings li").evaluate_all(
        "(all) => all.map((li) => [li.dataset.team, li.querySelector('.score').textContent])"
    )
    return [int(dict(rows)[team]) for team in TEAMS]


def publish(page, number):
    press(page, f"Publish round {number}")
    expect(page.locator(f"#publish-{number}")).to_have_count(0)


def reports_requests_and_a_dispute(match, clock, anna, ben, red):
    match.place("red", soldier="a", soldier_2="a", hypnotist="a", loner="b")
    match.place("blue", loner="a", soldier="c")
    match.place("yellow")
    clock.set(SATURDAY + 900)
    expect(anna.locator("#unplaced-green")).to_contain_text("no placement")
    expect(anna.locator("#team-yellow")).to_contain_text("deliberately empty")

    ben.locator("#unplaced-green").get_by_role("link").click()
    ben.locator('[data-player="green/1"] [name=streets]').select_option("c")
    ben.locator('[data-player="green/2"] [data-ditto]').click()
    ben.locator('[data-player="green/5"] [name=streets]').select_option("f")
    anna.locator("#unplaced-green").get_by_role("link").click()
    anna.locator('[data-player="green/1"] [name=streets]').select_option("b")
    press(anna, "Save")
    anna.wait_for_url("**/desk")
    press(ben, "Save")
    expect(ben.locator("#conflict")).to_contain_text("Referee 1")
    press(ben, "Replace it with mine")
    expect(anna.locator("#preview")).to_contain_text("in F does not count: the street touches neither")
    expect(fight(anna, "c")).to_contain_text("2 + 7 = 9")

    red.locator('[name=absent][value="red/8"]').check()
    press(anna.locator('[id="pick-red/6"]'), "Draw lots")
    expect(red.locator("#pick-6 [aria-pressed=true]")).to_contain_text("Blue 5")
    press(red, "Report them missing")
    expect(anna.locator("#change-red-2")).to_contain_text("Changes no result")
    red.locator("#ask-for-change").click()
    red.locator('[data-player="red/5"] [name=streets]').select_option("c")
    press(red, "Ask the referee")
    expect(red.locator('[data-status="pending"]')).to_be_visible()
    expect(anna.locator("#request-red-3")).to_contain_text("B: Red → nobody")
    snap(anna, "desk-needs", full_page=True)
    assert_accessible(anna)
    press(ben.locator("#request-red-3"), "Refuse")
    expect(red.locator('[data-status="refused"]')).to_be_visible()

    submit(unfold(red, "#complaint"), "Tell the referees", street="a", note="Blue 5 came late")
    anna.locator('[data-dispute="a"] a').click()
    anna.locator('[value="blue/5"]').check()
    expect(anna.locator("#comparison")).to_contain_text("Changes no result")
    anna.locator('[value="red/1"]').check()
    expect(anna.locator("#comparison")).to_contain_text("A: Red → nobody")
    assert_accessible(anna)
    anna.locator('[value="red/1"]').uncheck()
    press(anna, "They count")
    expect(red.locator('[data-dispute="a"]')).to_contain_text("settled")

    clock.advance(310)
    ok(match.in_round("reports/blue", "blue", absent=["blue/1"]))
    expect(ben.locator("#request-blue-2 .tag")).to_have_text("late")
    press(ben.locator("#request-blue-2"), "Accept")
    expect(ben.locator("#all-clear")).to_be_visible()
    publish(ben, 1)
    assert scores(ben) == [2, 0, 1, 0]


def a_publication_taken_back(match, anna, ben, red):
    captain = Captain(red)
    wait_for(red, "planning", 2)
    captain.place("e", "soldier")
    captain.send()
    tab(anna, "Corrections")
    submit(unfold(anna, "#reopen"), "Take it back", reason="Red 5 never reached B")
    expect(red.locator("#clock-bar")).to_contain_text("correcting round 1")
    fight(anna, "b").get_by_role("link", name="Dispute").click()
    anna.locator('[value="red/5"]').check()
    press(anna, "They do not count")
    expect(fight(ben, "b")).to_have_count(0)
    publish(ben, 1)
    assert scores(ben) == [1, 0, 1, 0]
    expect(red.locator("#cautions")).to_contain_text("cannot stand in E")


def rain_and_a_voided_round(match, clock, anna, ben, red):
    tab(anna, "Timing")
    press(anna, "Pause the game")
    expect(red.locator("#clock-bar")).to_contain_text("paused")
    clock.set(SATURDAY + 38 * 60)
    press(ben, "Resume the game")
    press(anna, "Postpone the fight from 15:00 to 15:15")
    expect(red.locator("#clock-bar")).to_contain_text("moved to 15:15")
    clock.set(SATURDAY + 75 * 60)
    submit(unfold(anna, "#void"), "Void the round", reason="A parade crossed the town")
    expect(red.locator("#clock-bar")).to_contain_text("Round 2 is played again")
    match.place("red", soldier="d", hypnotist="c")
    match.place("green", soldier="c")
    # The laptop sleeps through this fight and the next.
    clock.jump(33 * 60)
    expect(ben.locator("#clock-jump")).to_be_visible()
    wait_for(ben, "judging", 2)
    press(ben, "Carry on as it is")
    press(ben, "Let it lapse")
    press(ben.locator("#unplaced-blue"), "Nobody went out")
    expect(ben.locator("#unplaced-blue")).to_have_count(0)
    press(ben.locator("#unconfirmed-green"), "As planned")
    expect(ben.locator("#team-green")).to_contain_text("confirmed")
    publish(ben, 2)
    assert scores(ben) == [3, 0, 2, 0]


def corrections(match, anna, ben):
    for page in (anna, ben):
        tab(page, "Corrections")
        unfold(page, "#points").get_by_label("Penalty").check()
    ben.locator("#points [name=reason]").fill("Ran across")
    submit(anna.locator("#points"), "Adjust the points", team="red", points="2", reason="Red light")
    expect(ben.locator("#correction-1")).to_contain_text("Red: −2 points")
    expect(ben.locator("#points [name=reason]")).to_be_focused()
    expect(ben.locator("#points [name=reason]")).to_have_value("Ran across")
    submit(ben.locator("#points"), "Adjust the points", team="red", points="2")
    expect(ben.locator("#notice")).to_contain_text("Referee 1 has just corrected the same thing")
    submit(unfold(anna, "#revert-1"), "Revert", reason="It was green")
    expect(anna.locator("#correction-1")).to_contain_text("reverted")
    assert_accessible(anna)

    submit(unfold(anna, "#closing"), "See what it cuts off", street="a")
    expect(anna.locator("#cuts-off")).to_contain_text("D (Red)")
    submit(anna.locator("#panel"), "Close the street", reason="Roadworks")
    expect(anna.locator("#correction-3")).to_contain_text("A is closed")
    submit(unfold(ben, "#older"), "Open its slip", round="1", team="yellow")
    ben.locator('[data-player="yellow/1"] [name=streets]').select_option("b")
    press(ben, "Show what would have differed")
    expect(ben.locator("#then")).to_contain_text("B: nobody → Yellow")
    for action in ("Set the owner", "Adjust the points"):
        press(ben.locator("#today"), action)
    expect(ben.locator("#today [data-done]")).to_have_count(2)
    press(ben, "Close")
    state = match.state()
    assert (state["owners"], state["scores"]["yellow"]) == ({"b": "yellow", "c": "green", "d": "red"}, 2)


def people_phones_and_safety(match, devices, anna, ben, red):
    tab(anna, "Teams")
    team = unfold(anna, "#people-red")
    submit(team.locator('[hx-post$="/join"]'), "Joins", name="Kuna")
    submit(team.locator('[hx-post$="/leave"]'), "Leaves", player="red/2")
    submit(team.locator('[hx-post$="/move"]'), "Changes team", player="red/3", team="blue")
    submit(team.locator('[hx-post$="/retire-card"]'), "Retire the card", card="mole")
    expect(red.locator('.person[data-card="mole"]')).to_have_count(0)
    expect(red.locator('.person[data-holder^="red/"] b')).to_contain_text(
        ["1 Bobr", "4 Rys", "5", "6", "7", "8", "9 Kuna"]
    )
    assert_accessible(anna)
    ok(match.put("red", lines("red", soldier="b")))
    press(anna.locator("#phone-captain-red"), "New link")
    spare = devices.open(anna.locator("#private-link input").input_value(), PHONE)
    expect(spare.locator('[data-squad="b"]')).to_contain_text("Bobr")
    expect(red.locator("main")).to_contain_text("This link is not valid")
    press(anna, "Close")

    tab(ben, "Messages")
    submit(ben.locator("#announce"), "Announce", team="red", text="Your drum is at the desk")
    submit(ben.locator("#phone"), "Save", organiser_phone="+420 777 123 456")
    expect(spare.locator("#bulletin")).to_contain_text("Your drum is at the desk")
    expect(spare.locator('a[href="tel:+420777123456"]')).to_be_attached()
    tab(ben, "Safety")
    press(ben, "Start a roll call")
    press(spare, "9 Kuna")
    press(ben, "1 Bobr-blue")
    expect(ben.locator("#roll-count")).to_contain_text("30 players")
    submit(ben.locator("#emergency"), "Show where everyone was sent", note="Bobr is missing")
    expect(ben.locator('#panel [data-player="red/1"]')).to_contain_text("B in round 3")
    assert_accessible(ben)
    press(ben, "Close")
    press(ben, "End the roll call")
    expect(spare.locator("#roll-call")).to_have_count(0)
    return spare


def a_shorter_game_that_ends_early(anna, ben, captain):
    tab(anna, "Timing")
    submit(unfold(anna, "#length"), "Next: special rounds", rounds="5")
    anna.locator('[data-event="long_knives"]').select_option("3")
    anna.locator('[data-event="rolling_stones"]').select_option("0")
    press(anna, "Change the timetable")
    expect(captain.locator("#clock-bar")).to_contain_text("Round 3 of 5")
    expect(captain.locator("#clock-bar")).to_contain_text("Long Knives")
    expect(anna.locator("#panel")).to_be_hidden()
    submit(unfold(anna, "#end"), "End the game", reason="Thunderstorm")
    wait_for(captain, "finished")
    # As corrected, red, green and yellow have a street each, now worth two points more.
    assert scores(captain) == [3 + 2, 0, 2 + 2, 2 + 2]
    tab(ben, "Log")
    for action, words in (("looked", "Bobr is missing"), ("ended", "Thunderstorm"), ("voided", "Referee 1")):
        expect(ben.locator(f'[data-action="{action}"]')).to_contain_text(words)
    expect(ben.locator(".log")).not_to_contain_text("Game changed")
    assert_accessible(ben)


def test_two_referees_get_through_a_bad_day(server, clock, devices):
    match = Match(server, teams=TEAMS)
    anna, ben = devices.join(match, "referee", LAPTOP), devices.join(match, match.second_referee(), PHONE)
    red = devices.join(match, "red")
    reports_requests_and_a_dispute(match, clock, anna, ben, red)
    a_publication_taken_back(match, anna, ben, red)
    rain_and_a_voided_round(match, clock, anna, ben, red)
    corrections(match, anna, ben)
    spare = people_phones_and_safety(match, devices, anna, ben, red)
    a_shorter_game_that_ends_early(anna, ben, spare)


@pytest.mark.parametrize(("device", "name"), [(PHONE, "phone"), (TABLET, "tablet")])
def test_every_page_of_the_desk_fits_in_czech(server, devices, device, name):
    rosters = [
        {"id": team, "name": title, "players": ["Bobr", "Liška", "Sova", "Rys", "Vydra", "Ježek", "Káně", "Srnka"]}
        for team, title in zip(TEAMS, ("Červení ďáblové z Horní Dolní", "Modří", "Zelení", "Žlutí"), strict=True)
    ]
    match = Match(server, rosters=rosters, map=None)
    one, two, three = sorted(demo_board().hub.streets)[:3]
    match.play(red={"soldier": one}, blue={"soldier": two})
    match.place("red", soldier=one, soldier_2=one, hypnotist=one, loner=three)
    match.place("blue", loner=one, commander=three, kamikaze=three)
    match.place("yellow", soldier=two)
    ok(match.post("/corrections/points", team="blue", points=-2, reason="Přeběhli na červenou"))
    ok(match.post("/announcements", text="Polévka je hotová, přijďte po hlášení."))
    match.reach_fight()
    ok(match.in_round("reports/blue", "blue", absent=["blue/2"]))
    ok(
        match.in_round(
            "requests/red",
            "red",
            placements=lines("red", soldier=one, soldier_2=one, hypnotist=one, loner=two),
            note="Spletl si ulici",
        )
    )
    ok(match.in_round("disputes", "blue", street=one, note="Červení 8 přiběhl pozdě"))
    page = devices.join(match, "referee", device, locale="cs")
    desk = page.url
    for path in (
        "",
        "/corrections",
        "/timetable",
        "/people",
        "/messages",
        "/safety",
        "/log",
        "/teams/red",
        f"/dispute?street={one}",
    ):
        page.goto(desk + path)
        page.evaluate("document.querySelectorAll('details').forEach((each, index) => (each.open = index < 3))")
        snap(page, f"desk-{name}-{path.strip('/').split('?')[0].split('/')[0] or 'round'}", full_page=True)
        assert not overflows_sideways(page), path
    if device is PHONE:
        captain = devices.join(match, "red", locale="cs")
        snap(captain, "captain-report", full_page=True)
        assert_accessible(captain)
        press(captain, "Vše podle plánu")
        expect(captain.locator("form.report")).to_have_attribute("data-state", "received")
        assert not overflows_sideways(captain)
