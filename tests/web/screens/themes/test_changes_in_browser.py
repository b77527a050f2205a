from playwright.sync_api import expect

from tests.support.devices import LAPTOP
from tests.support.games import Match, ok
from tests.support.themes import get_theme, put_theme


def test_open_screens_get_a_new_symbol_at_once_and_a_value_with_its_round_but_lose_nothing_typed(server, devices):
    match = Match(server)
    phone, desk = devices.join(match, "red"), devices.join(match, "referee", LAPTOP)
    desk.goto(f"{server.phone_url}/games/{match.id}/desk/messages")
    desk.locator("[name=text]").fill("Half a sente")
    plain = phone.locator("#symbol-circle circle")
    expect(plain).to_have_count(1)
    document = get_theme(match) | {"streets": {"A": 4}, "teams": {"red": {"name": "Owls", "emblem": "owl"}}}
    ok(put_theme(match, document))
    expect(plain).to_have_count(0)
    expect(phone.locator(".map-value")).to_have_count(0)
    match.play()
    expect(phone.locator(".map-value")).to_have_text("×4")
    expect(desk.locator('[data-round="2"]')).to_be_visible()
    expect(desk.locator("[name=text]")).to_have_value("Half a sente")
