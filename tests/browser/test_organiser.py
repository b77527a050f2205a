from playwright.sync_api import expect

from tests.support.pages import open_organiser


def test_a_refused_game_keeps_what_was_typed_and_times_are_in_the_browsers_zone(server, devices):
    page = open_organiser(devices, server, timezone_id="America/New_York")
    assert "#" not in page.url
    page.get_by_role("link", name="New game").click()
    page.get_by_label("Name of the game").fill("Saturday")
    page.get_by_label("Number of teams").select_option("2")
    players = page.locator("[name=team_players]")
    players.nth(0).fill("Bobr\n\n Liška ")
    players.nth(1).fill("21")
    page.locator("[name=starts_at]").fill("2030-05-18T09:07")
    create = page.get_by_role("button", name="Create the game")
    create.click()
    expect(page.locator("#notice")).to_contain_text("Blue: a team needs 1 to 20 players, and this one has 21.")
    players.nth(1).fill("20")
    page.locator("[name=board]").set_input_files({"name": "town.json", "mimeType": "application/json", "buffer": b"{}"})
    create.click()
    expect(page.locator("#notice")).to_contain_text("town.json: “name” is missing.")
    expect(players.nth(0)).to_have_value("Bobr\n\n Liška ")
    page.locator("[name=board]").set_input_files([])
    create.click()
    expect(page.locator("main")).to_contain_text("on 18 May 2030 at 09:07. The first fight is at 09:30.")
    expect(page.locator("#command-time")).to_contain_text("08:0")
    page.locator("#link-captain-red summary").click()
    expect(page.locator("#link-captain-red .qr")).to_be_visible()
