"""A player's and a marshal's page, and calls for help, without a browser."""

import re
from unittest.mock import patch

from app.web.render.templates import render
from tests.support.access_rules import RULES
from tests.support.games import CASE_TOWN, Match, ok
from tests.support.moving import organiser_client
from tests.support.worlds import World, carrying


class Phone:
    def __init__(self, match, role):
        self.match, self.headers = match, carrying(match.tokens[role])
        self.path = f"/games/{match.id}/" + {"referee": "desk", "marshal": "marshal"}.get(role, "player")

    def view(self, path=""):
        return ok(self.match.server.http.get(f"{self.path}{path}?live=view", headers=self.headers)).text

    def post(self, path, **fields):
        return self.match.server.http.post(self.path + path, data=fields, headers=self.headers)


def logged(match, action):
    return [line for line in ok(match.request("GET", "/log", "referee")).json() if line["action"] == action]


def test_it_shows_the_squad_and_marks_the_readers_own_card(match):
    match.place("red", soldier="a", commander="a", loner="b")
    page = Phone(match, "red/3").view()
    assert re.findall(r'data-member="(.+?)"( data-me)?', page) == [("red/1", ""), ("red/3", " data-me")]
    assert "Vydra" not in page and "-blue" not in page
    assert 'id="no-orders"' in Phone(match, "red/2").view()


def test_a_squad_is_rendered_once_for_all_its_phones(match):
    match.place("red", soldier="a", commander="a", kamikaze="a", loner="b")
    with patch("app.web.screens.player._pieces.render", wraps=render) as rendering:
        for player in ("red/1", "red/2", "red/3", "red/5"):
            Phone(match, player).view()
    pieces = [call.args[0].removeprefix("player/") for call in rendering.call_args_list]
    assert sorted(pieces) == [
        f"{name}.html" for name in ["grid", "head", "own", "sprites", "squad", "squad", "standings"]
    ]


def test_a_mover_and_a_leaver_are_told_and_lose_the_old_teams_secrets(match):
    match.play(red={"soldier": "c", "kamikaze": "c"})
    match.place("red", soldier="c", kamikaze="c", commander="c")
    ok(match.post("/announcements", text="Meet at the well", team="red"))
    match.fight()
    ok(match.post("/players/move", player="red/1", team="blue"))
    ok(match.post("/players/leave", player="red/2"))
    secrets = ("Meet at the well", "Sova", 'id="orders"', 'id="last-fight"')
    mover, leaver = Phone(match, "red/1").view(), Phone(match, "red/2").view()
    assert "Now you are Blue\N{NO-BREAK SPACE}9" in mover and 'id="left"' in leaver
    assert [secret for secret in secrets if secret in mover + leaver] == []
    assert "Meet at the well" in Phone(match, "red/3").view()
    ok(match.post("/players/return", player="red/2"))
    assert 'id="left"' not in Phone(match, "red/2").view()


def test_a_fight_is_shown_only_after_the_sighting_and_the_pick(match):
    match.place("red", soldier="a", hypnotist="a")
    match.place("blue", commander="a")
    match.fight()
    phone = Phone(match, "red/6")
    assert "data-choices" not in phone.view()
    ok(phone.post("/rounds/1/sighting", street="a", seen=["red/1", "red/6", "blue/3"]))
    assert """data-choices='["blue/3"]'""" in phone.view() and "Commander" not in phone.view()
    ok(phone.post("/rounds/1/pick", player="red/6", hypnotises="blue/3"))
    assert "Commander" in phone.view()
    ok(phone.post("/rounds/1/objection", street="a", note="Late"))
    assert 'id="objected"' in Phone(match, "red/1").view()
    match.publish()
    assert "The street is yours!" in phone.view() and 'data-question="open"' in phone.view()
    assert "Not this time" in Phone(match, "blue/3").view()


def test_a_call_for_help_is_on_every_page_of_the_desk_until_it_is_answered(server):
    world = World(server)
    ok(Phone(world.match, "red/1").post("/help"))

    def desk_pages():
        asks = (ask for ask in world.pages() if RULES[str(ask.route)] == ("referee",))
        texts = [ask.send(server.http, world.headers("referee")).text for ask in asks]
        return ["Bobr-red needs help" in text for text in texts if 'class="desk"' in text]

    assert len(shown := desk_pages()) >= 10 and all(shown)
    ok(Phone(world.match, "referee").post("/help-calls/1"))
    assert not any(desk_pages())
    assert 'data-call="answered"' in Phone(world.match, "red/1").view()
    assert 'data-call="none"' in Phone(world.match, "red/6").view()


def test_a_call_carries_the_last_orders_even_of_a_child_who_did_not_arrive(match):
    match.play(red={"soldier": "b", "loner": "c"})
    match.place("red", soldier="a", commander="a")
    match.fight()
    ok(match.in_round("reports/red", "red", absent=["red/1"]))
    for player in ("red/1", "red/5", "red/8"):
        ok(Phone(match, player).post("/help"))
    streets = {street["id"]: street["name"] for street in CASE_TOWN["streets"]}
    missing, idle, unplaced = re.findall(r'class="help-call".*?</form>', Phone(match, "referee").view(), re.DOTALL)
    assert re.findall("<b>(.*?)</b>", missing) == [streets["a"], streets["b"]] and "Sova-red" in missing
    assert "round 1" in idle and streets["c"] in idle
    assert "No orders" in unplaced


def test_a_child_who_taps_a_hundred_times_floods_nothing_and_is_still_heard(match):
    phone, desk = Phone(match, "red/1"), Phone(match, "referee")
    for _ in range(50):
        ok(phone.post("/help"))
        phone.post("/help/withdraw")
    assert (len(logged(match, "help_called")), len(logged(match, "help_withdrawn"))) == (3, 2)
    assert desk.view().count('class="help-call"') == 1 and "needs help" in desk.view()
    ok(desk.post("/help-calls/1"))
    assert "needs help" in desk.view(), "an answer to an older call leaves the newer one standing"
    ok(desk.post("/help-calls/3"))
    assert "help-call" not in desk.view()
    ok(phone.post("/help"))
    assert "needs help" in desk.view()


def test_the_log_names_a_marshal_and_the_organiser_names_a_referee(match):
    marshal = Phone(match, match.marshal())
    adults = f"/organiser/games/{match.id}/adults"
    organiser = organiser_client(match.server)
    ok(organiser.post(f"{adults}/name", data={"role": "referee", "seat": "1", "name": "Iva"}))
    assert organiser.post(adults, data={"role": "marshal", "name": " "}).status_code == 422
    ok(organiser.post(adults, data={"role": "marshal", "name": "Olga"}))
    assert "Marshal 2 (Olga)" in organiser.get(f"/organiser/games/{match.id}").text
    match.fight()
    ok(marshal.post("/rounds/1/sighting", street="a", seen=["red/1"]))
    assert """data-seen='{"a":["red/1"]}'""" in marshal.view()
    log = match.server.http.get(f"/games/{match.id}/desk/log?routine=true", headers=carrying(match.tokens["referee"]))
    assert "Referee 1 (Iva)" in log.text and "Marshal 1 (Marshal)" in log.text
    assert "Iva" not in match.server.http.get(f"/games/{match.id}/map").text


def test_number_cards_carry_their_own_codes_but_the_menu_shows_none(server):
    match = Match(server, start=False)
    match.marshal()
    ok(match.post("/players/move", player="red/1", team="blue"))
    organiser, kit = organiser_client(server), f"/organiser/games/{match.id}/print"
    printed = organiser.get(f"{kit}/numbers").text + organiser.get(f"{kit}/passes").text
    codes = dict(re.findall(r'data-actor="(.+?)".*?class="code">(.+?)<', printed, re.DOTALL))
    assert len(codes) == 16 + 2 + 2 + 1 and "player/red/1" not in codes
    joined = server.client().post("/join", data={"token": codes["player/blue/9"]})
    assert joined.cookies["pass"] == match.tokens["red/1"]
    assert server.client().post("/join", data={"token": codes["marshal/1"]}).headers["location"].endswith("/marshal")
    menu = organiser.get(kit).text
    assert not [code for code in codes.values() if code in menu]


def test_the_desk_lists_each_childs_code_and_replaces_one(match):
    desk = Phone(match, "referee")
    assert len(re.findall(r'id="phone-player-', desk.view("/people"))) == 16
    assert match.tokens["red/1"] in ok(desk.post("/people/link", role="player", seat="red/1")).text
    ok(desk.post("/people/link", role="player", seat="red/1", reissue=True))
    assert [match.request("GET", "", player).status_code for player in ("red/1", "red/2")] == [401, 200]
