import re

from playwright.sync_api import expect

from app.duel.moves import Commit
from app.duel.sight import sight_of
from tests.support.devices import PHONE, snap
from tests.support.duels import Player, deal_with, duel_on, good_move, seat_players
from tests.support.games import ok


def link(html, text):
    return re.search(rf'href="([^"]+)"[^>]*>{text}<', html)[1]


def test_every_way_back_from_the_view_for_spectators_hides_the_hand_in_a_players_browser(server):
    player, _ = seat_players(server, 2)

    def after(start, *texts):
        html = ok(player.http.get(start)).text
        for text in texts:
            html = ok(player.http.get(link(html, text))).text
        return html

    for away in ("History of the duel", "How to play", "Another table"):
        watched = after(f"{player.path}/view", away, "Back to the table")
        assert ("duel-table watching" in watched, 'class="hand"' in watched) == (True, False)
        assert 'class="hand"' in after(player.path, away, "Back to the table")


def lavish_move(duel):
    if duel.turn.chosen is None:
        return good_move(duel, 0)
    sight = sight_of(duel, 0)
    return Commit(0, tuple(robot.number for robot in max(sight.terms(0).squads(sight.hand), key=len)))


def test_a_player_sees_the_fight_of_the_last_robot_and_each_that_the_bot_fought_on(server, devices, monkeypatch):
    # With this deal the player's robots run out in the fifth fight of seven.
    deal_with(monkeypatch, 2)
    player = Player(server).open(seats=2, bots="true")
    while len((duel := duel_on(server, player.path)).fights) < 4 or duel.turn.chosen is None:
        ok(player.make(lavish_move(duel)))
    page = devices.open(f"{server.phone_url}/duel", PHONE, locale="cs")
    page.context.add_cookies([{"name": "duellist", "value": player.http.cookies["duellist"], "url": page.url}])
    page.goto(server.phone_url + player.path)
    expect(page.locator("#make-move")).to_be_visible()
    ok(player.make(lavish_move(duel)))
    end = duel_on(server, player.path)
    assert (len(end.fights), end.ending) == (7, "four_territories")
    for fight in end.fights[4:]:
        expect(page.locator("#reveal h2")).to_contain_text(end.territories[fight.territory].face.name.cs)
        expect(page.locator("#reveal .arithmetic strong")).to_have_text([str(total) for total in fight.totals])
        snap(page, "duel-last-fights")
        page.locator("#reveal button").tap()
    expect(page.locator("#reveal")).to_be_hidden()
    expect(page.locator(".duel-ending")).to_be_visible()
