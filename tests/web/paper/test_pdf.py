"""The kit as PDF files that the server makes."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pypdfium2
import pytest

from app.settings import Settings
from app.web.paper import pdf
from tests.runner.skips import program
from tests.support.games import Match, ok
from tests.support.pages import open_organiser
from tests.support.paper import Printout, change_setup, organiser_client, qr_codes_on, size_of, text_of
from tests.support.servers import STAND_IN_PRINTER, eventually
from tests.support.themes import put_theme, renaming_everything


def ask_for(match, path):
    return organiser_client(match.server).get(f"/organiser/games/{match.id}/{path}", timeout=120)


def script(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{lines}\n")
    path.chmod(0o700)
    return path


def pictures_on(page):
    return {each.get_px_size() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])}


def test_the_file_has_the_previews_pages_with_czech_letters_pictures_and_qr_codes(server, devices):
    server.settings.pdf_browser = program("chromium-headless-shell")
    server.settings.public_url = server.phone_url
    match = Match(server, start=False)
    # Names so long that the script has to fit them.
    ok(put_theme(match, renaming_everything(lambda name: f"{name} z Dračí sluje")))
    change_setup(match, name="Příliš žluťoučký kůň </title>", options={"language": "cs"})
    page = open_organiser(devices, server)
    page.set_default_timeout(120_000)
    page.goto(f"{server.phone_url}/organiser/games/{match.id}/print/kit")
    with page.expect_download() as started:
        page.click("#pdf", no_wait_after=True)
    assert started.value.suggested_filename == "street-capture-kit.pdf"
    if folder := os.environ.get("SCREENSHOTS"):
        started.value.save_as(Path(folder) / "made-by-the-server.pdf")
    made = list(pypdfium2.PdfDocument(started.value.path().read_bytes()))

    preview = Printout(page)
    assert page.locator("[data-fit][style]").count() > 0
    lines = [[each.get_textpage().get_text_range() for each in pages] for pages in (made, preview.pages)]
    assert lines[0] == lines[1]
    assert list(map(size_of, made)) == list(map(size_of, preview.pages))
    assert set(map(size_of, made)) == {(210, 297), (297, 210)}
    first = {kind: made[preview.kinds.index(kind)] for kind in preview.kinds}
    assert "Příliš žluťoučký kůň </title>" in text_of(first["map"])
    assert (300, 200) in pictures_on(first["story"])
    assert qr_codes_on(first["captain"]) == [f"{server.phone_url}/join#{match.tokens['red']}"]


@pytest.mark.parametrize(("item", "pages"), [("team-diplomas", 2), ("poster-3x3", 9)])
def test_the_document_holds_all_that_it_needs(match, monkeypatch, item, pages):
    monkeypatch.setattr(pdf, "_printed", lambda document, *_: document.encode())
    document = ask_for(match, f"pdf/{item}").text
    assert document.count('<section class="sheet') == pages
    assert "data:font/woff2" in document
    assert not [start for start in ('url("/', 'src="/', 'href="/') if start in document]


def test_a_passing_address_gets_into_the_file_only_when_it_was_asked_for(match):
    match.server.settings.public_url = "https://a-b-c.trycloudflare.com"
    assert "trycloudflare" not in ask_for(match, "pdf/passes").text
    assert '/pdf/passes"' in ask_for(match, "print/passes").text
    assert '/pdf/passes?passing=yes"' in ask_for(match, "print/passes?passing=yes").text
    assert "trycloudflare" in ask_for(match, "pdf/passes?passing=yes").text


def test_with_no_browser_the_pages_say_what_to_do_and_offer_no_file(match, tmp_path):
    match.server.settings.pdf_browser = tmp_path / "nothing"
    for path in ("print", "print/map", "diplomas"):
        text = ask_for(match, path).text
        assert 'id="no-pdf"' in text and "/pdf/" not in text
    answer = ask_for(match, "pdf/map")
    assert (answer.status_code, answer.json()["code"]) == (503, "pdf_browser_missing")


@pytest.mark.parametrize(
    "lines", ["exit 1", "exec sleep 60", "for a; do case $a in --print*) echo %PDF >${a#*=};; esac; done"]
)
def test_a_browser_that_fails_hangs_or_breaks_off_gives_a_refusal_and_leaves_no_files(
    match, tmp_path, monkeypatch, lines
):
    match.server.settings.pdf_browser = script(tmp_path / "browser", lines)
    monkeypatch.setattr(pdf, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    answer = ask_for(match, "pdf/slips")
    assert (answer.status_code, answer.json()["code"]) == (503, "pdf_failed")
    assert not list(tmp_path.glob("kit-*"))


def test_edge_is_found_where_windows_keeps_it_and_chrome_steps_in_if_it_fails(tmp_path, monkeypatch):
    edge = script(tmp_path / "x86/Microsoft/Edge/Application/msedge.exe", "exit 1")
    chrome = script(tmp_path / "Jiří/Google/Chrome/Application/chrome.exe", f'exec "{STAND_IN_PRINTER}" "$@"')
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "x86"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Jiří"))
    assert pdf.installed_browsers(Settings())[:2] == [str(edge), str(chrome)]
    assert pdf.pdf_of("kůň", Settings()) == "kůň%%EOF\n".encode()


def test_the_game_goes_on_while_files_are_made_and_a_long_queue_is_turned_away(match, monkeypatch):
    begun, may_end = [], threading.Event()
    monkeypatch.setattr(pdf, "_printed", lambda *_: begun.append(1) or (may_end.wait(60) and b"file"))
    with ThreadPoolExecutor(pdf.MOST_WAITING + 1) as pool:
        asked = [pool.submit(ask_for, match, "pdf/slips") for _ in range(pdf.MOST_WAITING + 1)]
        try:
            assert next(as_completed(asked)).result().json()["code"] == "pdf_busy"
            assert eventually(lambda: begun) == [1]
            assert ask_for(match, "results.csv").status_code == 200
        finally:
            may_end.set()
    assert sorted(each.result().status_code for each in asked) == [200] * pdf.MOST_WAITING + [429]
