"""The preview's table, in which the organiser corrects the guess."""

from playwright.sync_api import expect

from app.services.core.games import read_game
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import Match, ok
from tests.support.rosters import workbook_of
from tests.support.servers import ORGANISER_KEY

EXPORT = "Osoby/Jméno;Příjmení;Přezdívka;Datum narození;Chatka/Jan;Novák;Bobr;2. 3. 2015;Horní/Ota;Malý;Marod;1. 1. 2016;Horní/Eva;Malá;;4. 5. 2015;Horní/Eva;Černá;;6. 7. 2014;Dolní/Iva;Bílá;Sova;8. 9. 2015;Dolní/Karel;Starý;Šéf;1. 2. 1990;Dolní"


def test_a_doubt_is_asked_and_the_answers_decide_what_is_stored(server, devices):
    def hide(sheet):
        sheet.row_dimensions[4].hidden = True

    match = Match(server, start=False)
    page = devices.open(f"{server.phone_url}/join#{ORGANISER_KEY}", locale="cs")
    page.wait_for_url("**/organiser**")
    page.goto(f"{server.phone_url}/organiser/games/{match.id}/setup/players")
    page.locator("#import summary").click()
    file = workbook_of({"Poznámky": "Vzít buzolu", "Osoby": EXPORT}, hide)
    page.locator("[name=file]").set_input_files({"name": "osoby.xlsx", "mimeType": "text/plain", "buffer": file})
    expect(page.locator("#roster-question")).to_contain_text("Jsou ve sloupci „Chatka“ týmy?")
    expect(page.locator("#use-roster")).to_have_count(0)
    snap(page, "roster-question", full_page=True)
    page.locator("#read-as-shown").click()
    expect(page.locator(".nicknames li")).to_have_text(["Bobr", "Eva opakuje se", "Eva opakuje se", "Sova", "Šéf"])
    page.set_viewport_size(PHONE["viewport"])
    page.locator("#row-7").uncheck()
    expect(page.locator(".nicknames li")).to_have_count(4)
    expect(page.locator("#row-7")).to_be_focused()
    snap(page, "roster-table-phone", full_page=True)
    assert not overflows_sideways(page)
    assert_accessible(page)
    page.locator("#column-0").select_option("")
    expect(page.locator("#roster-question")).to_contain_text("Řádek 5")
    page.locator("#column-1").select_option("name")
    expect(page.locator(".nicknames li")).to_have_count(4)
    page.locator("#use-roster").click()
    expect(page.locator(".head-count")).to_have_text(["2", "2"])
    stored = {team.name: [each.name for each in team.players] for team in read_game(server.backend, match.id).teams}
    assert stored == {"Horní": ["Bobr", "Malá"], "Dolní": ["Černá", "Sova"]}


def test_answers_that_cannot_be_followed_keep_the_table_and_say_why(organise):
    organiser = organise()

    def preview(**answers):
        fields = {"pasted": "<b>A\tB\nJan\tjan", "told-of": "", "rows": ["0", "1", "99"], **answers}
        return ok(organiser.send("/setup/players/preview", fields)).text

    for roles, words in (
        (("", ""), "Choose the column that holds the names"),
        (("whole_team", "name"), "If one column is a whole team"),
        (("whole_team", "whole_team"), "More than one child has the name: Jan; jan."),
    ):
        page = preview(**{"column-0": roles[0], "column-1": roles[1]})
        assert words in page and 'id="roster-grid"' in page and "<b>A" not in page
