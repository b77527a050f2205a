"""What people do on the pages."""

from playwright.sync_api import expect

from tests.support.devices import LAPTOP
from tests.support.servers import ORGANISER_KEY


def open_organiser(devices, server, device=LAPTOP, **options):
    page = devices.open(f"{server.phone_url}/join#{ORGANISER_KEY}", device, **options)
    page.wait_for_url("**/organiser")
    return page


def wait_for(page, phase, round_number=None):
    in_round = f'[data-round="{round_number}"]' if round_number else ""
    expect(page.locator(f'[data-phase="{phase}"]{in_round}')).to_be_visible()


class Captain:
    """Counts its taps."""

    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, selector):
        self.taps += 1
        self.page.locator(selector).tap()

    def choose(self, *cards):
        for card in cards:
            self.tap(f'.person[data-card="{card}"]')

    def place(self, street, *cards):
        self.choose(*cards)
        if not self.page.locator("#street-list").is_visible():
            self.tap("#list-switch")
        self.tap(f'[data-choice="{street}"]')

    def tap_on_map(self, street):
        """At the point half-way along the street, as a finger would."""
        self.taps += 1
        x, y = self.page.evaluate(
            """(street) => {
              const path = document.querySelector(`.map [data-street="${street}"]`).querySelector("path");
              const point = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
              return [point.x, point.y];
            }""",
            street,
        )
        self.page.touchscreen.tap(x, y)

    def send(self):
        self.tap("#send")
        expect(self.page.locator("#dispatch")).to_have_attribute("data-state", "received")

    def offered(self):
        return set(self.page.locator("[data-choice]").evaluate_all("(all) => all.map((each) => each.dataset.choice)"))


def owners_on_map(page):
    script = "(all) => Object.fromEntries(all.map((each) => [each.dataset.street, each.dataset.owner]))"
    return page.locator(".map [data-street][data-owner]").evaluate_all(script)
