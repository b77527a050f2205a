import re
from urllib.parse import unquote, urldefrag, urljoin

import pytest

from app.web.render.manual import manual_files
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import ok


def test_every_link_and_picture_of_every_page_is_served(server):
    addresses = [f"/manual/{name}" for name in manual_files() if name.endswith(".md")]
    pages = {address: ok(server.http.get(address)).text for address in addresses}
    assert "<table" in pages["/manual/organiser.cs.md"]
    for address, html in pages.items():
        for link in re.findall(
            r'(?:href|src)="(?!https?:)([^"]+)"', html.partition("<article")[2].partition("</article")[0]
        ):
            target, anchor = urldefrag(urljoin(address, link))
            assert target in pages or server.http.get(target).headers["content-type"] == "image/png", link
            assert not anchor or f'id="{unquote(anchor)}"' in pages[target], link


@pytest.mark.parametrize("name", ["..%2Fpyproject.toml", "..%2FREADME.md", "images", "nothing.md"])
def test_nothing_else_is(server, name):
    assert server.http.get(f"/manual/{name}").status_code == 404


def test_a_czech_reader_gets_the_czech_guide(server, devices):
    page = devices.open(f"{server.phone_url}/manual", locale="cs-CZ")
    assert page.locator("article h1").inner_text() == "Jak uspořádat hru"
    snap(page, "manual")
    page.set_viewport_size(PHONE["viewport"])
    snap(page, "manual-phone")
    assert not overflows_sideways(page)
    assert_accessible(page)
    page.get_by_role("link", name="English", exact=True).click()
    assert page.locator("article h1").inner_text() == "Organising a game"
