"""A leader makes a theme, prints its kit, plays it to the end, and sends it to another troop's server."""

from playwright.sync_api import expect

from app.services.themes.library import own_themes
from tests.support.devices import assert_accessible, overflows_sideways, snap
from tests.support.games import ok
from tests.support.moving import another_server, export, match_of
from tests.support.organising import create_two_teams
from tests.support.pages import Captain, open_organiser, wait_for
from tests.support.paper import Printout, text_of
from tests.support.shows import Screen
from tests.support.themes import picture, place


def settled(page):
    expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true")


def upload(page, within, raw):
    within.locator("[type=file]").set_input_files({"name": "photo.png", "mimeType": "image/png", "buffer": raw})
    settled(page)


def add_the_ent(page):
    page.locator("#tab-ranks").click()
    page.get_by_role("button", name="Add a rank").click()
    ent = page.locator(".rank-entry").nth(7)
    expect(ent.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Ent")
    ent.get_by_label("Defence").fill("600")
    ent.get_by_label("moves one street a round").check()
    page.locator("#save").click()
    expect(page.locator("#standing")).to_contain_text("Not saved. Ent – defence: enter a whole number from 0 to 99.")
    expect(ent.get_by_label("Defence")).to_be_focused()
    page.keyboard.type("6")
    ent.get_by_role("button", name="Choose a symbol").click()
    page.locator("#symbols").get_by_role("button", name="tree").click()
    expect(ent.locator('[name$=".symbol"]')).to_have_value("tree")
    expect(ent.locator(".rank-card")).to_contain_text("Each round it stays, or moves one street on.")
    expect(ent.locator(".rank-card .strength b")).to_have_text(["3", "6"])
    snap(page, "theme-rank")
    ent.get_by_role("button", name="Put it in the deck").click()
    expect(ent.locator(".notice")).to_have_count(0)


def add_the_siege(page):
    page.locator("#tab-specials").click()
    page.locator('[name="rounds"]').fill("3")
    page.get_by_role("button", name="Add a special round").click()
    siege = page.locator("#special-entries > li").nth(3)
    siege.get_by_label("Name").fill("Siege")
    siege.get_by_label("Story for the players").fill("Hold the walls!")
    siege.get_by_label("Add an effect").select_option(label="A bonus for attackers or defenders")
    expect(siege.locator(".poster")).to_contain_text("Every defending squad gets +3.")
    upload(page, siege, b"not a picture")
    expect(siege.locator(".fault")).to_contain_text("Siege – picture: The picture is damaged")
    upload(page, siege, picture((900, 500), "teal"))
    siege.get_by_label("It is not in any round yet.").select_option(label="round 2")
    expect(siege.locator(".poster")).to_contain_text("round 2")
    snap(page, "theme-special")


def make_the_theme(page):
    page.get_by_role("link", name="My themes").click()
    page.get_by_role("link", name="New theme").click()
    page.get_by_label("Title of the game").fill("Fangorn")
    page.locator('[name="story"]').fill("The trees are waking.")
    add_the_ent(page)
    add_the_siege(page)
    page.locator("#tab-streets").click()
    page.locator('#map-holder [data-street="mostecka"]').click()
    expect(page.locator("#map-holder .map-value")).to_have_text("×3")
    assert_accessible(page)
    page.locator("#save").click()
    expect(page.locator("#standing")).to_contain_text("The theme is saved.")


def test_from_an_empty_form_to_another_troops_server(server, devices, tmp_path, clock):
    page = open_organiser(devices, server)
    make_the_theme(page)
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("[name=name]")).to_have_value("Fangorn")
    game_id = create_two_teams(page, "Fangorn")
    match = match_of(server, export(server, game_id))

    page.goto(f"{server.phone_url}/organiser/games/{game_id}/print/kit")
    kit = Printout(page, "theme-kit")
    assert kit.clipped == []
    assert "Round 2: Siege Hold the walls! Every defending squad gets +3." in text_of(kit.of("story")[0])
    assert "Ent 3 6 Starts at the hub." in text_of(kit.of("rules")[0])
    assert "Ent #1" in text_of(kit.of("cards")[0])
    assert "×3" in text_of(kit.of("map")[0])

    ok(match.post("/start"))
    captain = Captain(devices.join(match, "red"))
    captain.place("mostecka", "ent")
    captain.send()
    assert match.play()["scores"] == {"red": 3, "blue": 0}

    wait_for(captain.page, "planning", 2)
    captain.place("mostecka", "ent")
    expect(captain.page.locator('[data-squad="mostecka"] .sum')).to_contain_text("6 + 3 = 9")
    captain.send()
    snap(captain.page, "theme-phone")
    assert not overflows_sideways(captain.page)
    screen = Screen(devices, match)
    screen.go_to(clock() + 12)
    expect(screen.page.locator("#herald")).to_contain_text("Siege Hold the walls! Every defending squad gets +3.")
    expect(screen.page.locator(".herald-picture")).to_have_js_property("naturalWidth", 900)
    expect(screen.page.locator(".map-value")).to_have_text("×3")
    snap(screen.page, "theme-herald")
    place(match, "blue", kamikaze="mostecka")
    assert match.play()["owners"] == {"mostecka": "red"}
    expect(captain.page.locator(".fight")).to_contain_text("The special round’s bonus")
    assert match.play()["scores"] == {"red": 15, "blue": 0}
    wait_for(captain.page, "finished")

    page.goto(f"{server.phone_url}/organiser/themes")
    with page.expect_download() as download:
        page.locator("#own-themes").get_by_role("link", name="Download").click()
    with another_server(tmp_path / "other", clock) as other:
        theirs = open_organiser(devices, other)
        theirs.get_by_role("link", name="My themes").click()
        theirs.get_by_label("Upload a theme").set_input_files(download.value.path())
        expect(theirs.locator("#own-themes")).to_contain_text("Fangorn")
        (sent,), (received,) = (own_themes(each.backend, "").values() for each in (server, other))
        assert (received.rules.ranks, received.rules.events) == (sent.rules.ranks, {2: "siege"})
        assert received.rules.specials["siege"].effects == sent.rules.specials["siege"].effects
        assert (received.theme.streets, len(received.theme.pictures)) == ({"Mostecká": 3}, 1)
        theirs.close()
