import pytest
from playwright.sync_api import expect

from tests.support.devices import PHONE
from tests.support.networks import Network
from tests.support.pages import Captain


class Phone(Captain):
    """A captain behind a network of its own. The page's timers stand still, but for the seconds that a test lets pass."""

    def __init__(self, devices, match, team="red", locale="en-GB", **network):
        super().__init__(devices.open("about:blank", PHONE, locale=locale))
        self.match, self.network = match, Network(match.server, **network)
        self.page.clock.install()
        self.join(match.tokens[team])
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)

    def join(self, token):
        self.page.goto(f"{self.network.url}/join#{token}")
        expect(self.page.locator("body[data-complete]")).to_be_attached()

    def pass_seconds(self, seconds):
        for _ in range(int(seconds * 2)):
            self.match.server.clock.advance(0.5)
            self.page.clock.run_for(500)

    def wait_until(self, check, seconds=120):
        """For what the page does by itself, with no promise of when."""
        for _ in range(seconds * 2):
            if check():
                return
            self.pass_seconds(0.5)
            self.page.wait_for_timeout(40)
        raise AssertionError("it never happened")

    @property
    def state(self):
        return self.page.locator("#dispatch").get_attribute("data-state")

    def becomes(self, state):
        self.wait_until(lambda: self.state == state)
        expect(self.page.locator("#receipt")).to_be_visible()

    def sees(self, selector):
        self.wait_until(self.page.locator(selector).is_visible)

    def stands(self):
        script = "(all) => all.map(({ dataset }) => ({ player: dataset.holder, card: dataset.card, street: dataset.placed }))"
        return self.page.locator("[data-placed]").evaluate_all(script)

    def send_unanswered(self, street, *cards):
        self.place(street, *cards)
        self.tap("#send")
        self.becomes("waiting")


@pytest.fixture
def phones(devices, match):
    opened = []

    def open_phone(match=match, **options):
        opened.append(Phone(devices, match, **options))
        return opened[-1]

    yield open_phone
    for each in opened:
        each.network.close()


@pytest.fixture
def phone(phones):
    return phones()
