"""An organiser's whole way: from an empty server through set-up, print kit and rehearsal to the ceremony."""

from playwright.sync_api import expect

from app.services.core.games import read_game
from tests.support.devices import PHONE, TABLET, assert_accessible, snap
from tests.support.organising import go_on, link_of
from tests.support.pages import Captain, open_organiser, owners_on_map, wait_for
from tests.support.paper import Printout, text_of
from tests.support.servers import SATURDAY, eventually

ROSTER = """Spring camp;;
;;
Tým;Jméno;Věk
Wolves;Bobr;11
Wolves;Liška;12
Wolves;Ježek;10
Wolves;Vydra;12
Owls;Káně;11
Owls;Srnka;13
Owls;Rys;10
Owls;Žluna;12
Foxes;Čáp;11
Foxes;Jezevec;12
Foxes;Sýkora;10
Foxes;Kuna;11
"""
START = SATURDAY + 2 * 3600


def set_up(page):
    page.get_by_role("link", name="New game").click()
    page.get_by_label("Name of the game").fill("Battle for the old town")
    snap(page, "evening-board")
    go_on(page, "teams")
    go_on(page, "players")
    page.locator("#import summary").click()
    page.locator("[name=file]").set_input_files(
        {"name": "camp.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1250")}
    )
    expect(page.locator("#roster-preview h3 .team-name")).to_have_text(["Wolves", "Owls", "Foxes"])
    snap(page, "evening-roster", full_page=True)
    assert_accessible(page)
    page.locator("#use-roster").click()
    expect(page.get_by_label("Foxes")).to_have_value("Čáp\nJezevec\nSýkora\nKuna")
    page.wait_for_load_state()
    go_on(page, "decks")
    page.get_by_label("Wolves: Loner").fill("1")
    page.get_by_role("button", name="Copy the first column to all").click()
    go_on(page, "timetable")
    page.locator("[name=starts_at]").fill("2030-05-18T16:00")
    page.locator("[name=break-2]").select_option(label="15 min")
    expect(page.locator(".fight-time").nth(2)).to_have_text("17:00")
    snap(page, "evening-timetable", full_page=True)
    page.get_by_label("Number of rounds").fill("2")
    page.locator("[name=event-2]").select_option("long_knives")
    go_on(page, "rules")
    page.get_by_label("A Mole takes team-mates along").check()
    go_on(page, "visibility")
    page.locator("[name=hide_scores_from]").select_option("2")
    page.get_by_label("Your phone number").fill("+420 123 456 789")
    go_on(page, "checklist")
    expect(page.locator("#checklist .is-warning")).to_have_count(0)
    snap(page, "evening-checklist")


def print_kit(page):
    """Returns the codes of the Wolves' captain and of a referee, as they stand on the paper."""
    page.get_by_role("link", name="Print kit").click()
    page.locator("#print-kit").click()
    kit = Printout(page, "evening-kit")
    assert kit.clipped == []
    paper = " ".join(map(text_of, kit.pages))
    for words in ("Žluna", "+420 123 456 789", "16:30", "A Mole takes team-mates along"):
        assert words in paper
    codes = [page.locator(f'.pass[data-actor="{actor}"] .code').inner_text() for actor in ("captain/red", "referee/1")]
    # A code's letters stand so far apart that a PDF's reader may put spaces between them.
    assert all(code in paper.replace(" ", "") for code in codes)
    return codes


def join_by_code(devices, server, code, device):
    page = devices.open(f"{server.phone_url}/join", device)
    page.get_by_label("The code from your printout").fill(code)
    page.keyboard.press("Enter")
    wait_for(page, "waiting")
    return page


def test_from_an_empty_server_to_the_ceremony(server, clock, devices):
    organiser = open_organiser(devices, server)
    expect(organiser.locator("main")).to_contain_text("No games yet")
    set_up(organiser)
    hub = organiser.url
    wolves_code, referees_code = print_kit(organiser)
    organiser.goto(hub)

    def game():
        return read_game(server.backend, hub.rpartition("/")[2])

    a, b, c = game().town.hub.streets[:3]
    wolves = Captain(join_by_code(devices, server, wolves_code, PHONE))
    projector = devices.open(link_of(organiser, "projector"))
    expect(organiser.locator("#check-joined")).to_contain_text("Not joined yet: Owls, Foxes.")

    organiser.get_by_role("link", name="Rehearse").click()
    organiser.get_by_label("Pace").select_option("180")
    organiser.get_by_role("button", name="Start the rehearsal").click()
    wait_for(wolves.page, "planning", 1)
    wolves.place(a, "kamikaze")
    wolves.send()
    for number in (1, 2):
        eventually(lambda: game().sheet("blue").is_saved)
        clock.set(game().clock.fight_at + 60)
        wait_for(organiser, *(("planning", 2) if number == 1 else ("finished",)))
        snap(organiser, f"evening-rehearsal-{number}", full_page=True)
    assert game().state.scores["blue"] + game().state.scores["green"] > 0
    assert_accessible(organiser)
    organiser.get_by_role("button", name="Reset for the real game").click()
    expect(organiser.locator("#check-timetable")).to_contain_text("at 16:00. The first fight is at 16:15.")
    wait_for(wolves.page, "waiting")
    wait_for(projector, "waiting")
    eventually(lambda: owners_on_map(projector) == {})

    # The real game, with the codes that were printed before the rehearsal. Only the Wolves run: 1 + 3 × 3 points.
    referee = join_by_code(devices, server, referees_code, TABLET)
    clock.set(START)
    for number, squads in enumerate(({a: "soldier"}, {b: "commander", c: "kamikaze"}), 1):
        wait_for(wolves.page, "planning", number)
        for street, card in squads.items():
            wolves.place(street, card)
        wolves.send()
        clock.set(START + number * 900)
        referee.get_by_role("button", name=f"Publish round {number}").tap()
    wait_for(projector, "finished")
    expect(projector.locator("#score-red .score")).to_have_text("?")

    referee.locator('a[href$="/ceremony"]').first.tap()
    referee.get_by_role("button", name="Reveal 2nd place").tap()
    for team, score in (("blue", "0"), ("green", "0"), ("red", "?")):
        expect(projector.locator(f"#score-{team} .score")).to_have_text(score)
    referee.get_by_role("button", name="Reveal 1st place").tap()
    expect(projector.locator("#score-red .score")).to_have_text("10")
    snap(projector, "evening-ceremony")
    organiser.get_by_role("link", name="Diplomas").click()
    expect(organiser.locator(".sheet").first).to_contain_text("Wolves")
