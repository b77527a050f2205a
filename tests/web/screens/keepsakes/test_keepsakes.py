import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.services.desk import corrections
from app.services.desk.game_length import end_now
from app.web.screens.keepsakes._picture import fitted
from app.web.screens.public import chronicle
from tests.support.devices import PHONE, assert_accessible, overflows_sideways, snap
from tests.support.games import CASE_TOWN, NICKNAMES, Match, ok
from tests.support.moving import organiser_client
from tests.support.paper import Printout, text_of
from tests.support.servers import ORGANISER_KEY
from tests.support.shows import as_referee, correct, hidden_ending
from tests.support.themes import place, put_theme, renaming_everything

CREDIT = "© OpenStreetMap contributors"
MARKS = """() => [...document.querySelectorAll("[data-street], [data-caption], .map-symbol")]
  .map((node) => [...node.attributes].map((each) => `${each.name}=${each.value}`).sort().join(" "))"""


def fetch(match, what=""):
    return match.server.http.get(f"/games/{match.id}/chronicle{what}")


def with_names(match):
    return organiser_client(match.server).get(f"/organiser/games/{match.id}/chronicle/download")


def test_nothing_is_given_before_the_end(match):
    match.play(red={"soldier": "a"})
    answers = [fetch(match, "/download"), fetch(match, "/picture"), with_names(match)]
    assert [each.status_code for each in answers] == [409] * 3


def test_hidden_scores_leave_no_trace_until_the_ceremony(server):
    match = hidden_ending(server)
    before = [ok(fetch(match, "/download")).text, ok(with_names(match)).text]
    correct(match, scores={"red": 1, "blue": 40, "green": 7, "yellow": 9})
    assert [fetch(match, "/download").text, with_names(match).text] == before
    assert "ceremony" in fetch(match, "/picture").text and 'id="download"' not in fetch(match).text
    for step in range(1, 5):
        assert fetch(match, "/picture").status_code == 409
        ok(match.post(f"/ceremony/steps/{step}"))
    assert ">40<" in ok(fetch(match, "/picture")).text
    assert 'data-turn="lead_for_good" data-colour="blue"' in fetch(match, "/download").text


def test_only_the_organisers_file_names_children_and_names_stay_text(server):
    odd = '<b>&]]>"'
    rosters = [{"id": team, "name": team + odd, "players": [each + odd for each in NICKNAMES]} for team in ("a", "b")]
    match = Match(server, name=odd, rosters=rosters, rules={"rounds": 1, "events": {}})
    match.play(a={"mole": "f"})
    named, public = ok(with_names(match)).text, [ok(fetch(match, what)).text for what in ("", "/download", "/picture")]
    assert all(f"<h4>{each}&lt;b&gt;" in named for each in NICKNAMES) and "Káně&lt;b&gt;&amp;]]&gt;&#34; dug" in named
    assert not any(f"{name}&lt;" in text for name in NICKNAMES for text in public)
    assert not any(odd in text or match.id in text for text in (named, *public[1:]))
    assert f"a{odd}" in "".join(ElementTree.fromstring(public[2]).itertext())


def test_the_chronicle_is_made_once_until_the_game_changes(match, monkeypatch):
    readings, read = [], chronicle.read_chronicle
    monkeypatch.setattr(chronicle, "read_chronicle", lambda *asked: readings.append(1) or read(*asked))
    match.play(red={"soldier": "a"})
    assert len({fetch(match).text for _ in range(3)}) == len(readings) == 1
    corrections.adjust_points(as_referee(match), "blue", 77, "A bonus")
    assert "+77 points" in fetch(match).text


@pytest.mark.parametrize("rounds", [0, 1])
def test_nobody_is_first_without_a_point(match, rounds):
    for _ in range(rounds):
        match.play()
    end_now(as_referee(match), "Rain")
    for each in ("team", "player"):
        page = ok(organiser_client(match.server).get(f"/organiser/games/{match.id}/diplomas?each={each}")).text
        assert 'class="laurels" data-place=""' in page and not re.search(r"<b>(1\.|1st|0.bodů|0 points)</b>", page)
    assert "No winner this time" in ok(fetch(match, "/download")).text
    assert 'class="picture-place"' not in ok(fetch(match, "/picture")).text


def test_a_long_name_is_wrapped_and_a_short_one_is_not():
    assert fitted("Lišky", 200, 80, 38).rows == ["Lišky"]
    assert fitted("Svišti od Horního rybníka", 200, 80, 38).rows == ["Svišti od", "Horního rybníka"]
    assert fitted("W" * 40, 200, 80, 38).size < 7


def test_taking_it_home(server, devices, tmp_path):
    match = Match(server, start=False, map={**CASE_TOWN, "credit": CREDIT})
    ok(put_theme(match, renaming_everything() | {"rounds": 4}))
    ok(match.post("/start"))
    for red, blue in (({"soldier": "a", "mole": "f"}, "b"), ({"kamikaze": "b"}, "b"), ({}, "c"), ({}, "b")):
        place(match, "red", **red)
        place(match, "blue", soldier=blue)
        if match.round == 4:
            corrections.close_street(as_referee(match), "e", "Roadworks")
        match.play()
    child = devices.join(match, "red/1", locale="cs")
    expect(child.locator("#tale")).to_contain_text("Nejlepší souboj: B")
    assert_accessible(child)

    page = devices.open(f"{server.phone_url}/join#{ORGANISER_KEY}", PHONE, locale="cs")
    page.wait_for_url("**/organiser**")
    home = f"{server.phone_url}/organiser/games/{match.id}"
    page.goto(home)
    with page.expect_download() as saved:
        page.click("#picture")
    picture = Image.open(saved.value.path())
    assert (saved.value.suggested_filename, picture.format, picture.height) == ("Middle-earth.png", "PNG", 1500)
    on_map = picture.convert("RGB").crop((60, 60, 1100, 1400)).getcolors(2**24)
    assert {colour for count, colour in on_map if count > 3000} >= {(0xC8, 0x31, 0x2B), (0x1F, 0x62, 0xC4)}
    assert f"{CREDIT} · openstreetmap.org/copyright" in fetch(match, "/picture").text

    page.goto(f"{home}/diplomas?each=player")
    diplomas = Printout(page, "told-diplomas")
    assert diplomas.clipped == [] and len(diplomas.pages) == 16
    assert "Nejlepší souboj: B" in text_of(diplomas.pages[0]) and "patříš" in text_of(diplomas.pages[-1])

    page.goto(f"{home}/remove-names")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Kronika se jmény").click()
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    assert_accessible(page)
    page.check("[name=confirmed]")
    page.get_by_role("button", name="Odstranit jména dětí").click()
    expect(page.locator("#progress")).to_contain_text("i z jejích záloh", timeout=60_000)
    expect(child.locator("#me")).to_contain_text("Hráč 1")

    without_script = devices.open(file.as_uri(), offline=True, java_script_enabled=False).evaluate(MARKS)
    reader, requests = devices.open("about:blank", PHONE, offline=True), []
    reader.on("request", lambda request: requests.append(request.url))
    reader.clock.install()
    reader.goto(file.as_uri())
    expect(reader.locator("#replay-round")).to_have_attribute("aria-valuetext", re.compile("4"))
    assert reader.evaluate(MARKS) == without_script
    owned = reader.locator("[data-street][data-owner]")
    assert reader.evaluate("play.click() || document.querySelectorAll('[data-owner]').length") == 0
    reader.clock.run_for(10_000)
    expect(reader.locator("#play")).to_have_text(reader.locator("#play").get_attribute("data-play"))
    expect(owned).to_have_count(len(match.state()["owners"]))
    for number, count in ((0, 0), (1, 3)):
        reader.locator("#replay-round").fill(str(number))
        expect(owned).to_have_count(count)
    expect(reader.locator("footer")).to_contain_text(CREDIT)
    assert reader.evaluate("[...document.images].map((each) => each.naturalWidth)") == [300, 300]
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
    assert not overflows_sideways(reader)
    assert_accessible(reader)
    snap(reader, "chronicle-file", full_page=True)
