"""A child's or a marshal's phone."""

from tests.support.devices import PHONE


def scan_card(devices, match, player, url=None, **options):
    """Opens the link in the QR code of a number card."""
    page = devices.open(f"{url or match.server.phone_url}/p#{match.tokens[player]}", PHONE, **options)
    page.wait_for_selector("[data-usable]")
    return page


def tick(page, *players):
    for player in players:
        page.locator(f'[name=seen][value="{player}"]').tap()


def answer(page, *others):
    """All of the squad is there, and these others."""
    page.tap("#all-here")
    tick(page, *others)
    page.tap("#send")
