"""Printing a page to PDF, and reading the paper."""

import os
from dataclasses import replace
from pathlib import Path

import pypdfium2
import zxingcpp

from app.models.access import ORGANISER
from app.services.core.games import Call, change_game
from app.services.core.write_path import Change
from tests.support.servers import ORGANISER_KEY

MILLIMETRE = 72 / 25.4

# Text that leaves its sheet, its cut-out or its cell, and boxes whose content does not fit.
_CLIPPED = """() => {
  const faults = [];
  const note = (element) => faults.push(`${element.closest(".sheet").dataset.sheet}: ${element.textContent.trim().slice(0, 60)}`);
  for (const box of document.querySelectorAll(".sheet, .sheet [data-fit], .cutouts > *")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) note(box);
  }
  const texts = document.createTreeWalker(document.querySelector(".sheets"), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || element.closest("svg, .tile")) continue;
    range.selectNode(texts.currentNode);
    const text = range.getBoundingClientRect();
    const box = element.closest("td, th, .timetable li, .rank-card, .player-number, .pass, .cutouts > *, .sheet").getBoundingClientRect();
    const middle = (text.top + text.bottom) / 2;
    if (text.left < box.left - 1 || text.right > box.right + 1 || middle < box.top || middle > box.bottom) note(element);
  }
  return faults;
}"""


class Printout:
    """The open page as Chromium prints it. Kept to look at, if SCREENSHOTS names a folder."""

    def __init__(self, page, name="printout"):
        page.wait_for_selector("body[data-fitted]")
        page.emulate_media(media="print")
        self.clipped = page.evaluate(_CLIPPED)
        self.kinds = page.locator(".sheet").evaluate_all("(all) => all.map((each) => each.dataset.sheet)")
        pdf = page.pdf(prefer_css_page_size=True)
        page.emulate_media(media="null")
        if folder := os.environ.get("SCREENSHOTS"):
            (Path(folder) / f"{name}.pdf").write_bytes(pdf)
        self.pages = list(pypdfium2.PdfDocument(pdf))

    def of(self, kind):
        return [page for each, page in zip(self.kinds, self.pages, strict=True) if each == kind]


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def size_of(page):
    return tuple(round(side / MILLIMETRE) for side in page.get_size())


def in_grey(page, dots_per_inch):
    return page.render(scale=dots_per_inch / 72, grayscale=True).to_pil().convert("L")


def margin_of(page):
    """Millimetres from the paper's edge to the nearest ink."""
    picture = in_grey(page, 25.4)
    left, top, right, bottom = picture.point(lambda grey: 255 * (grey < 245)).getbbox()
    return min(left, top, picture.width - right, picture.height - bottom)


def qr_codes_on(page):
    return [code.text for code in zxingcpp.read_barcodes(in_grey(page, 100), formats=zxingcpp.BarcodeFormat.QRCode)]


def call_on(match):
    return Call(match.server.backend, match.id, ORGANISER, match.server.clock())


def change_setup(match, *, options=None, **setup):
    """Changes a game that exists already."""

    def decide(game, now):
        changed = replace(game.setup, options=replace(game.setup.options, **options or {}), **setup)
        return Change(replace(game, setup=changed), "setup_changed")

    return change_game(call_on(match), decide)


def organiser_client(server, language="en"):
    client = server.client(headers={"Accept-Language": language})
    client.post("/join", data={"token": ORGANISER_KEY})
    return client
