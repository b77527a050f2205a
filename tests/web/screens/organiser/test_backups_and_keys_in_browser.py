from playwright.sync_api import expect

from tests.support.devices import LAPTOP, PHONE, assert_accessible, overflows_sideways, snap
from tests.support.moving import another_server
from tests.support.servers import ORGANISER_KEY


def open_page(devices, server, path, device=LAPTOP, **options):
    page = devices.open(f"{server.phone_url}/join#{ORGANISER_KEY}", device, **options)
    page.wait_for_url("**/organiser")
    page.goto(server.phone_url + path)
    return page


def test_a_stick_is_chosen_and_its_loss_is_shown(devices, match, tmp_path):
    match.play(red={"soldier": "a"})
    stick, page = tmp_path / "stick", open_page(devices, match.server, "/organiser/backups")
    field = page.get_by_label("A folder on the server’s computer")
    field.fill(str(stick))
    field.press("Enter")
    expect(page.locator("#notice")).to_contain_text("has no folder")
    expect(field).to_have_value(str(stick))
    stick.mkdir()
    field.press("Enter")
    expect(page.get_by_text("in the second folder", exact=True)).to_be_visible()
    snap(page, "backups", full_page=True)

    stick.rename(tmp_path / "in a pocket")
    expect(page.locator("#standing")).to_contain_text("not reaching the second folder")
    assert_accessible(page)
    for path in ("/organiser", f"/organiser/games/{match.id}"):
        page.goto(match.server.phone_url + path)
        expect(page.get_by_text("not reaching the second folder")).to_be_visible()
    snap(page, "backups-alarm")


def test_one_tap_saves_the_game_to_a_phone_from_which_it_goes_on_elsewhere(devices, match, tmp_path):
    match.play(red={"soldier": "a"})
    phone = open_page(devices, match.server, "/organiser/backups", PHONE, locale="cs-CZ")
    phone.locator("[data-theme-switch]").tap()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Stáhnout Saturday").tap()
    assert download.value.suggested_filename == "saturday-round-01.json"
    assert not overflows_sideways(phone)
    assert_accessible(phone)
    snap(phone, "backups-phone", full_page=True)

    with another_server(tmp_path / "borrowed", match.server.clock) as borrowed:
        laptop = open_page(devices, borrowed, "/organiser/backups")
        laptop.locator("[name=file]").set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8"}
        )
        laptop.get_by_role("button", name="Bring it in").click()
        expect(laptop.locator("#notice")).to_contain_text("not a game’s backup")
        laptop.locator("[name=file]").set_input_files(download.value.path())
        laptop.get_by_role("button", name="Bring it in").click()
        laptop.wait_for_url(f"**/organiser/games/{match.id}")
        captain = devices.open(f"{borrowed.phone_url}/join#{match.tokens['red']}", PHONE)
        expect(captain.locator('[data-phase="planning"][data-round="2"]')).to_be_visible()


def test_the_owner_gives_a_key_and_withdraws_it(devices, server):
    page = open_page(devices, server, "/organiser/keys", PHONE, locale="cs-CZ")
    page.locator("[name=name]").fill("3. oddíl <b>Bobři</b>")
    page.locator("[name=name]").press("Enter")
    link = page.locator(".key[open] input").input_value()
    expect(page.locator(".key summary")).to_contain_text("3. oddíl <b>Bobři</b>")
    assert not overflows_sideways(page)
    assert_accessible(page)
    snap(page, "keys", full_page=True)

    guest = devices.open(link)
    guest.wait_for_url("**/organiser")
    page.get_by_role("button", name="Odebrat klíč").tap()
    expect(page.get_by_text("klíč odebrán")).to_be_visible()
    assert guest.reload().status == 401
