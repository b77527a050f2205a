import json

from playwright.sync_api import expect

from app.services.core.games import read_game
from tests.support.devices import LAPTOP, PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import CASE_TOWN, NICKNAMES, Match
from tests.support.organising import arrive, create_two_teams, go_on, go_to_step, start_game_from_form
from tests.support.pages import open_organiser, wait_for

STEPS = ("board", "teams", "players", "decks", "timetable", "rules", "visibility")


def new_game_form(devices, server, **options):
    page = open_organiser(devices, server, **options)
    assert "#" not in page.url
    page.get_by_role("link", name="New game").click()
    page.wait_for_url("**/new")
    return page


def test_a_refused_step_keeps_what_was_typed_and_times_are_in_the_browsers_zone(server, devices):
    page = new_game_form(devices, server, timezone_id="America/New_York")
    page.get_by_label("Name of the game").fill("Saturday")
    page.locator("[name=board][value=file]").check()
    page.locator("[name=board_file]").set_input_files({"name": "t.json", "mimeType": "text/plain", "buffer": b"{}"})
    page.locator("#onward").click()
    expect(page.locator("#notice")).to_contain_text("t.json: “name” is missing.")
    expect(page.get_by_label("Name of the game")).to_have_value("Saturday")
    page.locator("[name=board][value=demo]").check()
    create_two_teams(page)

    page.get_by_label("Red").fill("Bobr\n\n Liška ")
    page.get_by_label("Blue").fill("21")
    expect(page.locator(".head-count")).to_have_text(["2", "21"])
    page.locator("#onward").click()
    expect(page.locator("#notice")).to_contain_text("Blue: a team needs 1 to 20 players, and this one has 21.")
    expect(page.get_by_label("Red")).to_have_value("Bobr\n\n Liška ")
    page.get_by_label("Blue").fill("20")
    go_on(page, "decks")

    expect(page.locator("[data-total]")).to_have_text(["2 / 2", "20 / 20"])
    page.get_by_role("button", name="The largest team’s deck for all").click()
    expect(page.locator("[data-total]")).to_have_text(["20 / 2", "20 / 20"])
    go_on(page, "timetable")

    page.get_by_role("button", name="Take the advice").click()
    expect(page.locator(".fight-time:visible").last).to_have_text("+2:20")
    page.get_by_label("Round, in minutes").fill("15")
    expect(page.locator("#take-advice")).to_be_visible()
    page.locator("[name=starts_at]").fill("2030-05-18T07:00")
    expect(page.locator("#timetable-fault")).to_contain_text("already passed")
    page.locator("[name=starts_at]").fill("2030-05-18T09:07")
    page.get_by_label("Number of rounds").fill("3")
    page.locator("[name=break-2]").select_option(label="30 min")
    expect(page.locator(".fight-time:visible")).to_have_text(["09:30", "09:45", "10:30"])
    go_to_step(page, "checklist")
    expect(page.locator("#check-timetable")).to_contain_text(
        "on 18 May 2030 at 09:07. The first fight is at 09:30. The last is at 10:30."
    )
    expect(page.locator("#check-players")).to_contain_text("uneven: from 2 to 20")
    expect(page.locator("#command-time")).to_contain_text("08:0")
    page.locator("#link-captain-red summary").click()
    expect(page.locator("#link-captain-red .qr")).to_be_visible()


def test_teams_swap_colours_and_a_list_of_names_is_dealt_into_them(server, devices):
    page = new_game_form(devices, server)
    game_id = create_two_teams(page)
    go_to_step(page, "board")
    page.locator("[name=board][value=file]").check()
    board = {"name": "town.json", "mimeType": "application/json", "buffer": json.dumps(CASE_TOWN).encode()}
    page.locator("[name=board_file]").set_input_files(board)
    go_on(page, "teams")
    assert read_game(server.backend, game_id).town.name == CASE_TOWN["name"]
    page.get_by_role("button", name="Add a team").click()
    page.get_by_label("Name of team 3").fill("Wolves")
    page.locator("[name=colour-3][value=green]").focus()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    page.locator("[name=symbol-3][value=moon]").check()
    go_on(page, "players")
    looks = [(team.name, team.colour, team.symbol) for team in read_game(server.backend, game_id).teams]
    assert looks == [("Green", "green", "circle"), ("Blue", "blue", "square"), ("Wolves", "red", "moon")]

    page.locator("#import summary").click()
    page.get_by_label("Paste the cells here").fill("\n".join(NICKNAMES))
    page.get_by_role("button", name="Show a preview").click()
    expect(page.locator("#roster-preview h3 .tag")).to_have_text(["3", "3", "2"])
    shown = [name.strip() for name in page.locator(".nicknames li").all_inner_texts()]
    assert sorted(shown) == sorted(NICKNAMES)
    page.locator("#use-roster").click()
    expect(page.locator(".head-count")).to_have_text(["3", "3", "2"])
    assert [player.name for team in read_game(server.backend, game_id).teams for player in team.players] == shown


def test_a_start_by_mistake_is_taken_back_and_the_game_is_copied_and_deleted(server, devices):
    page = new_game_form(devices, server)
    game_id = start_game_from_form(page)
    page.goto(f"{server.phone_url}/organiser/games/{game_id}")
    page.get_by_role("button", name="Started by mistake?").click()
    wait_for(page, "waiting")
    page.get_by_role("link", name="Copy for next time").click()
    page.get_by_role("button", name="Make the copy").click()
    arrive(page, "checklist")
    expect(page.locator("h1")).to_have_text("Saturday (again)")
    page.get_by_role("link", name="Delete the game").click()
    page.get_by_label("for good").check()
    page.get_by_role("button", name="Delete the game").click()
    expect(page.locator(".game-card h2")).to_have_text(["Saturday"])


def test_a_captain_mends_a_mistyped_code_and_the_checklist_sees_it(server, devices):
    match = Match(server, start=False)
    organiser = open_organiser(devices, server)
    organiser.get_by_role("link", name="Saturday").click()
    code = organiser.locator("#link-captain-blue .typed-code b").text_content()
    phone = devices.open(server.phone_url, PHONE)
    phone.get_by_label("The code from your printout").fill(code[:-1])
    phone.keyboard.press("Enter")
    expect(phone.locator("#fault")).to_be_visible()
    expect(phone.get_by_label("The code from your printout")).to_have_value(code[:-1])
    assert_accessible(phone)
    phone.get_by_label("The code from your printout").fill(code.lower())
    phone.keyboard.press("Enter")
    phone.wait_for_url(f"**/games/{match.id}/teams/blue")
    expect(organiser.locator("#check-joined")).to_contain_text("1 of 2")
    expect(organiser.locator("#check-joined")).to_contain_text("Not joined yet: Red.")
    assert not organiser.locator("#own-phone .qr").count()
    organiser.locator("#own-phone summary").click()
    expect(organiser.locator("#own-phone .qr")).to_be_visible()


def test_every_page_is_accessible_and_fits_a_phone(server, devices):
    rosters = [
        {"id": f"t{size}", "name": f"Nejneobhospodařovávatelnější družina {size}", "players": (NICKNAMES * 3)[:size]}
        for size in range(13, 21)
    ]
    match = Match(server, start=False, rosters=rosters, map=None, starts_at="2030-05-18T15:00")
    own = f"/organiser/games/{match.id}"
    paths = {step: f"{own}/setup/{step}" for step in STEPS}
    paths |= {name: f"{own}/{name}" for name in ("rehearsal", "copy", "delete")}
    paths |= {"front": "/", "games": "/organiser", "new": "/organiser/new", "hub": own}
    paths |= {"clock": f"/games/{match.id}/clock"}
    page = open_organiser(devices, server, locale="cs")
    for name, path in paths.items():
        page.set_viewport_size(LAPTOP["viewport"])
        page.goto(server.phone_url + path)
        snap(page, f"organiser-{name}", full_page=True)
        assert_accessible(page)
        page.set_viewport_size(PHONE["viewport"])
        page.evaluate("document.documentElement.dataset.theme = 'dark'")
        snap(page, f"organiser-{name}-phone", full_page=True)
        assert not overflows_sideways(page), name
        if name in ("hub", "timetable"):
            assert_accessible(page)
