"""Chromium, with what the oldest supported browsers lack taken away from it."""

import re
from itertools import count

from playwright.sync_api import expect

from app.duel.dealing import deal
from tests.support.devices import LAPTOP, PHONE, snap
from tests.support.duels import DECK, deal_with
from tests.support.games import Match
from tests.support.servers import ORGANISER_KEY

WITHOUT_NEW_FUNCTIONS = """{
  delete AbortSignal.timeout;
  delete Array.prototype.at;
  delete Array.prototype.findLastIndex;
  delete HTMLFormElement.prototype.requestSubmit;
  delete SubmitEvent.prototype.submitter;
  for (const name of ["open", "show", "showModal", "close"]) delete HTMLDialogElement.prototype[name];
  window.HTMLUnknownElement = HTMLDialogElement;
  delete window.HTMLDialogElement;
  const supports = CSS.supports;
  CSS.supports = (condition) => !condition.includes(":has(") && supports(condition);
}"""
NEW_STYLES = r"(?<=:)has\(|(?<=\d)dvh|(?<=\d)cq"


def older(devices, url, device=PHONE, unknown=NEW_STYLES, styles="**/*.css", **options):
    """Misspelt, a feature is one that the browser has never heard of."""

    def spoil(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(unknown, r"x\g<0>", answer.text()))

    page = devices.open("about:blank", device, script=WITHOUT_NEW_FUNCTIONS, service_workers="block", **options)
    page.route(styles, spoil)
    page.goto(url)
    return page


def test_a_report_shows_one_button_and_the_projector_fills_its_screen(server, match, devices):
    match.place("red", soldier="a", commander="a")
    match.place("blue", soldier="b")
    match.fight()
    desk = older(devices, f"{server.url}/join#{match.tokens['referee']}", LAPTOP)
    desk.click("#squads-red summary")
    button = desk.locator("#squads-red .report button")
    expect(button).to_have_text("All were there", use_inner_text=True)
    desk.check('#squads-red [value="red/1"]')
    expect(button).to_have_text("Confirm without them", use_inner_text=True)
    # The marks outlive a live update.
    desk.click("#unconfirmed-blue > form button")
    expect(desk.locator("#squads-blue")).to_have_count(0)
    expect(button).to_have_text("Confirm without them", use_inner_text=True)
    expect(desk.locator("#panel")).to_be_hidden()

    desk.goto(f"{server.url}/games/{match.id}/map")
    assert desk.locator(".theatre").bounding_box()["height"] == LAPTOP["viewport"]["height"]
    snap(desk, "older-projector")


def test_a_duel_marks_the_choice_and_its_dialog_opens_and_closes(server, devices, monkeypatch):
    deal_with(monkeypatch, next(seed for seed in count() if deal(DECK, 2, seed).turn.chooser == 0))
    page = older(devices, f"{server.url}/duel")
    # The button's own value asks for the bot.
    page.tap("#open [name=bots]")
    page.wait_for_url("**/duel/tables/*")
    choice = page.locator(".ground").first
    face = choice.locator(".territory")
    expect(page.locator(".hand .worth:visible")).to_have_count(0)
    plain = face.evaluate("(element) => getComputedStyle(element).boxShadow")
    choice.locator("input").tap()
    expect(face).not_to_have_css("box-shadow", plain)
    expect(page.locator(".hand .worth:visible")).to_have_count(page.locator(".hand .robot").count())
    expect(page.locator("#reveal")).to_be_hidden()
    page.evaluate("document.getElementById('reveal').showModal()")
    page.tap("#reveal button")
    expect(page.locator("#reveal")).to_be_hidden()


def test_the_organisers_scripts_have_their_stand_ins(server, devices):
    match = Match(server, start=False)
    page = older(devices, f"{server.url}/join#{ORGANISER_KEY}", LAPTOP)
    page.wait_for_url("**/organiser")
    page.goto(f"{server.url}/organiser/games/{match.id}/setup/players")
    roster = "Name;Team\nŽofie;Red\nBořek;Blue\n"
    page.set_input_files("#roster [name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": roster.encode()})
    expect(page.locator("#roster-preview")).to_contain_text("Žofie")
    assert page.evaluate("[[1, 2, 3].at(-1), [1, 2, 3].findLastIndex((each) => each < 3)]") == [3, 1]
    assert page.evaluate("new Promise((done) => { AbortSignal.timeout(1).onabort = () => done(true); })")


def test_below_the_floor_a_message_covers_the_page_without_a_script(server, devices):
    options = {"unknown": "aspect-ratio", "locale": "cs-CZ", "java_script_enabled": False}
    # Its styles are inside it, and once spoilt no longer match their hash.
    page = older(devices, f"{server.url}/join", styles="**/join", bypass_csp=True, **options)
    expect(page.locator("#too-old")).to_contain_text("příliš starý")
    assert page.locator("#too-old").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    snap(page, "too-old")
    # A number card's page has its styles inside it.
    doorstep = server.http.get("/p").text
    assert 'id="too-old"' in doorstep and "#too-old" in doorstep


def test_who_comes_without_a_cookie_is_asked_for_the_code(server, match):
    for screen in ("teams/red", "player", "desk"):
        answer = server.client().get(f"/games/{match.id}/{screen}", headers={"Accept": "text/html"})
        assert answer.status_code == 401 and 'name="token"' in answer.text
