import json
from itertools import count

import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from app.duel.dealing import deal
from app.duel.moves import Choose
from app.services.duel.progress import PATIENCE_SECONDS
from tests.support.devices import LAPTOP, PHONE, assert_accessible, overflows_sideways, snap
from tests.support.duels import DECK, deal_with, deck_document, duel_on, good_move, played_well
from tests.support.pages import open_organiser


def short_duel_with_a_tie(seats):
    """A seed, and the end to which good moves take it."""
    ends = (played_well(deal(DECK, seats, seed)) for seed in count())
    duel = next(end for end in ends if len(end.fights) == 5 and None in (fight.winner for fight in end.fights))
    return duel.seed, duel


def look_at(page, name, full_page=False):
    snap(page, f"duel-{name}", full_page)
    assert not overflows_sideways(page)
    assert_accessible(page)


def open_table(devices, server, button, **options):
    page = devices.open(f"{server.phone_url}/duel", PHONE, **options)
    page.locator(f"#open button{button}").tap()
    page.wait_for_url("**/duel/tables/*")
    return page, page.url.removeprefix(server.phone_url)


def pick(page, move):
    if isinstance(move, Choose):
        page.locator(f'[name=territory][value="{move.territory}"]').tap()
    for number in getattr(move, "robots", ()):
        page.locator(f'[name=robots][value="{number}"]').tap()


def play_fight(server, path, pages, on_step=lambda name, page: None):
    """Up to and including the reveal on every phone."""
    duel = duel_on(server, path)
    fights = len(duel.fights)
    while len(duel.fights) == fights:
        page = pages[duel.awaited[0]]
        move = good_move(duel, duel.awaited[0])
        pick(page, move)
        on_step(type(move).__name__.lower(), page)
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            page.locator("#make-move").tap()
        assert answer.value.ok
        duel = duel_on(server, path)
    fight = duel.fights[-1]
    expect(pages[0].locator("#reveal .robot")).to_have_count(sum(map(len, fight.counts)))
    expect(pages[0].locator("#reveal .clash")).to_have_attribute(
        "data-winner", str(fight.winner).replace("None", "tie")
    )
    for page in pages:
        expect(page.locator("#reveal .arithmetic strong")).to_have_text([str(total) for total in fight.totals])
        on_step("tie" if fight.winner is None else "reveal", page)
        page.locator("#reveal button").tap()
    return duel


def looking_once(prefix, *steps):
    unseen = set(steps)

    def on_step(name, page):
        if name in unseen:
            unseen.remove(name)
            look_at(page, f"{prefix}-{name}")

    return on_step


def test_two_phones_finish_a_duel_with_a_tie_and_start_a_rematch(devices, server, monkeypatch, tmp_path):
    seed, expected = short_duel_with_a_tie(2)
    deal_with(monkeypatch, seed)
    first, path = open_table(devices, server, '[value="2"]')
    look_at(first, "lobby", full_page=True)
    first.locator(".qr").screenshot(path=tmp_path / "qr.png")
    second = devices.open(zxingcpp.read_barcode(Image.open(tmp_path / "qr.png")).text, PHONE, locale="cs")
    second.locator("#sit-1").tap()
    pages, on_step = [first, second], looking_once("two", "choose", "tie")
    expect(second.locator(".hand .robot")).to_have_count(5)
    while not (duel := play_fight(server, path, pages, on_step)).ending:
        pass
    assert duel == expected
    expect(pages[duel.winner].locator(".duel-ending h2")).to_have_text(("Victory!", "Vítězství!")[duel.winner])
    look_at(second, "ending")

    first.get_by_role("link", name="History of the duel").tap()
    expect(first.locator(".clash")).to_have_count(len(duel.fights))
    look_at(first, "history", full_page=True)
    first.get_by_role("link", name="Back to the table").tap()
    first.locator("#rematch").tap()
    expect(second.get_by_text("Čeká tě výzva k odvetě!")).to_be_visible()
    second.locator("#rematch").tap()
    expect(first.locator("#score")).to_have_text("0:0")
    expect(first.locator("#reveal")).to_be_hidden()


def test_four_phones_finish_a_duel_with_a_tie_under_a_projector(devices, server, monkeypatch):
    seed, expected = short_duel_with_a_tie(4)
    deal_with(monkeypatch, seed)
    dark = {"locale": "cs", "script": "localStorage.setItem('theme', 'dark')"}
    host, path = open_table(devices, server, '[value="4"]', **dark)
    projector = devices.open(f"{server.phone_url}{path}/view", LAPTOP, locale="cs")
    pages = [host]
    for seat in (1, 2, 3):
        pages.append(page := devices.open(f"{server.phone_url}/duel", PHONE, **dark))
        page.locator("[name=code]").fill(projector.locator("#code").inner_text().lower())
        page.locator("#join button").tap()
        page.locator(f"#sit-{seat}").tap()
    on_step = looking_once("four", "commit", "reveal")
    expect(pages[3].locator(".hand .robot")).to_have_count(5)
    while not (duel := play_fight(server, path, pages, on_step)).ending:
        expect(projector.locator(".ground.taken")).to_have_count(sum(duel.score))
        expect(projector.locator(".hand")).to_have_count(0)
        if len(duel.fights) == 3:
            look_at(projector, "projector")
    assert duel == expected
    for page in (*pages, projector):
        expect(page.locator("#score")).to_have_text(f"{duel.score[0]}:{duel.score[1]}")


def test_the_hand_shows_what_robots_would_count_and_holds_only_a_legal_squad(devices, server, monkeypatch):
    starts = (deal(DECK, 2, seed) for seed in count())
    start = next(each for each in starts if each.turn.chooser == 0 and each.turn.mission.name.en == "Full steam")
    deal_with(monkeypatch, start.seed)
    page, _ = open_table(devices, server, "[name=bots]")
    hand = start.players[0].hand
    expect(page.locator("#make-move")).to_be_disabled()
    for place in (7, 2):
        needs = start.territories[place].face.needs
        values = [robot.high if needs <= robot.colours else robot.low for robot in hand]
        page.locator("[name=territory]").nth(place).tap()
        expect(page.locator(".hand .worth:visible")).to_have_text([f"counts here {value}" for value in values])
    button = page.locator("#make-move").bounding_box()
    assert button["y"] >= page.locator(".hand").bounding_box()["y"] + page.locator(".hand").bounding_box()["height"]
    page.keyboard.press("Enter")
    for position in (3, 0, 4):
        page.locator(".hand input").nth(position).press("Space")
    assert [box.is_checked() for box in page.locator(".hand input").all()] == [True, False, False, False, True]
    expect(page.locator("#move-total")).to_have_text(str(values[0] + values[4] + 2))


def test_a_duel_survives_a_reload_a_restart_and_a_player_who_walks_away(devices, server, clock, monkeypatch):
    deal_with(monkeypatch, next(seed for seed in count() if deal(DECK, 2, seed).turn.chooser == 0))
    first, path = open_table(devices, server, '[value="2"]')
    second = devices.open(server.phone_url + path, PHONE)
    second.locator("#sit-1").tap()
    expect(second.locator(".hand .robot")).to_have_count(5)
    first.locator("[name=territory]").first.tap()
    first.locator("#make-move").tap()
    second.locator(".hand input").first.tap()
    first.locator(".hand input").first.tap()
    first.locator("#make-move").tap()
    expect(second.locator("#seat-0")).to_contain_text("has sent")
    expect(second.locator(".hand input").first).to_be_checked()
    expect(second.locator("#make-move")).to_be_enabled()

    server.stop()
    server.start()
    first.reload()
    expect(first.locator(".in-hand.sealed")).to_have_count(1)
    expect(first.locator("#replace-1")).to_have_count(0)
    clock.advance(PATIENCE_SECONDS)
    expect(first.locator("#replace-1")).to_be_visible()
    look_at(first, "abandoned", full_page=True)
    first.locator("#replace-1").tap()
    expect(first.locator("#reveal .clash")).to_be_visible()
    second.locator("#reveal button").tap()
    second.locator("#come-back").tap()
    expect(second.locator("#seat-1")).not_to_contain_text("a bot")


@pytest.mark.parametrize(("locale", "title"), [("en-GB", "How to play"), ("cs", "Jak se hraje")])
def test_the_rules_show_the_rulebooks_example(devices, server, locale, title):
    page = devices.open(f"{server.phone_url}/duel", PHONE, locale=locale)
    look_at(page, f"start-{locale}", full_page=True)
    page.get_by_role("link", name=title).tap()
    expect(page.locator("#example .arithmetic")).to_have_text(["5 + 9 = 14", "8 + 1 = 9"])
    look_at(page, f"rules-{locale}", full_page=True)


def test_an_uploaded_deck_is_checked_and_prints_whole(devices, server, tmp_path):
    page = open_organiser(devices, server)
    page.goto(f"{server.phone_url}/organiser/duel")
    page.locator("[value=nobody]").check()
    page.locator("#guests button").click()
    expect(page.locator("#notice")).to_contain_text("saved")
    deck = deck_document() | {"name": "Our cards"}
    robot = deck["factions"][1]["sets"][0][2]
    for high, where, words in ((1, "#notice", "robot 3 (Buoy / Bójka): “high” (1)"), (12, "#deck h2", "Our cards")):
        robot["high"] = high
        (tmp_path / "deck.json").write_text(json.dumps(deck))
        page.locator("[name=deck]").set_input_files(tmp_path / "deck.json")
        page.locator("#upload button").click()
        expect(page.locator(where)).to_contain_text(words)
    server.http.post("/join", data={"token": server.settings.organiser_key})
    server.http.post("/duel/tables", data={"bots": "true"})
    page.reload()
    expect(page.locator("[value=nobody]")).to_be_checked()
    look_at(page, "organiser", full_page=True)

    page.get_by_role("link", name="The deck, to print").click()
    expect(page.locator(".robot", has_text="Buoy").locator(".high")).to_have_text("12")
    look_at(page, "deck")
    sheets = [
        sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    ]
    assert len(sheets) == (52 + 20) // 9 + 16 // 4
    robots = [robot for faction in DECK.factions for cards in faction.sets for robot in cards]
    printed = " ".join(" ".join(sheets).split())
    assert [card for card in (*robots, *DECK.missions, *sum(DECK.territories, ())) if card.name.en not in printed] == []
