"""Browsers as the people of a game have them."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
# A test's next tap can follow on the same spot faster than a finger's, and would pass for the second half of a double tap.
UNHURRIED_TAPS = """{
  const count = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail").get;
  Object.defineProperty(UIEvent.prototype, "detail", { get() { return this.pointerType === "touch" ? 1 : count.call(this); } });
}"""


class Devices:
    """Each page is a browser of its own. A script error or a breach of the security policy fails the test."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def open(self, url, device=LAPTOP, *, locale="en-GB", script=None, **options):
        options = {"timezone_id": "Europe/Prague", "reduced_motion": "reduce", **device, **options}
        context = self.browser.new_context(locale=locale, **options)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        context.add_init_script(UNHURRIED_TAPS)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    def join(self, match, role, device=PHONE, **options):
        page = self.open(f"{match.server.phone_url}/join#{match.tokens[role]}", device, **options)
        page.wait_for_url("**/games/**")
        if "/teams/" in page.url:
            page.wait_for_selector("body[data-complete]")
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def snap(page, name, full_page=False):
    """Keeps a screenshot to look at, if SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=full_page)


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def assert_accessible(page):
    """axe-core finds no serious or critical fault."""
    # Preloading styles, axe would inline a sheet that is still on its way, and so breach the security policy itself.
    options = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}}
    found = Axe().run(page, options=options).response["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in grave]
