"""A server with one of everything: a game, a board, a duel, and people of every role, each with their secret."""

import json
from contextlib import suppress
from functools import cached_property

from app.maps.board_file import parse_board
from app.maps.editing.starting import from_board
from app.models.duel import Guests
from app.refusals import NotFoundError
from app.services.access.organisers import NewOrganiser, add_organiser, change_key
from app.services.access.tokens import new_token
from app.services.boards.library import add_board
from app.services.core.games import read_game
from app.services.duel.options import MOST_GUEST_TABLES, admit_guests
from app.services.organising.steps import Step
from app.services.themes.library import add_theme
from app.services.themes.theme_file import parse_theme
from app.web.paper.kit import ITEMS
from tests.support.duels import Player
from tests.support.games import CASE_TOWN, Match, bearer, lines, new_game, ok
from tests.support.moving import export, match_of, send
from tests.support.routes import every_route
from tests.support.servers import ORGANISER_KEY
from tests.support.themes import theme


def carrying(secret):
    """The secret in every place where the server looks for one."""
    return {"Cookie": f"language=en; pass={secret}; organiser={secret}; duellist={secret}", **bearer(secret)}


def waiting(match):
    pass


def planning(match):
    """Round 2, with something on each of the desk's pages."""
    ok(match.post("/start"))
    match.place("red", soldier="a", loner="c")
    match.place("blue", soldier="b", mole="c")
    match.fight()
    match.publish()
    ok(match.post("/corrections/points", team="blue", points=2, reason="Fair play"))
    ok(match.post("/announcements", text="Mind the trams"))
    ok(
        match.server.http.post(
            f"/games/{match.id}/desk/safety/roll-call/start", headers=carrying(match.tokens["referee"])
        )
    )
    match.place("red", soldier="a", hypnotist="a", kamikaze="b")
    match.place("blue", soldier="a", commander="a")


def fought(match):
    planning(match)
    match.fight()
    ok(match.in_round("requests/red", "red", placements=lines("red", soldier="a", hypnotist="a", kamikaze="c")))
    ok(match.in_round("disputes", "blue", street="a", note="They came late"))


def finished(match):
    fought(match)
    ok(match.request("PUT", "/length", "referee", {"rounds": 2, "events": {}}))
    match.publish()


class World:
    """The game and the board belong to an organiser who is not the server's owner."""

    def __init__(self, server, scene=fought, **settings):
        self.server = server
        self.organiser = add_organiser(server.backend, NewOrganiser(name="Jana"))
        self.spare = add_organiser(server.backend, NewOrganiser(name="Spare"))
        self.stage(scene, **settings)
        self.new_board()
        self.new_theme()
        self.new_table()

    def stage(self, scene, **settings):
        key, request = bearer(self.organiser.key), new_game(**{"hide_scores_from": 2, **settings})
        game_id = ok(self.server.http.post("/api/v1/games", json=request, headers=key)).json()["id"]
        self.match = match_of(self.server, export(self.server, game_id, key))
        self.match.marshal(key=self.organiser.key)
        scene(self.match)
        self.file = export(self.server, game_id, key)
        self.server.app.state.site.demo_game_id = game_id
        self._revision = self.game.revision
        self.team, self.round = self.game.teams[0].id, self.game.round

    def new_board(self, town=CASE_TOWN):
        self.board = add_board(self.server.backend, from_board(parse_board(town)), self.organiser.id)

    def new_theme(self, document=None):
        self.theme = add_theme(self.server.backend, parse_theme(document or theme()), self.organiser.id)

    def new_table(self):
        """Dealt, with a host who does not play."""
        admit_guests(self.server.backend, Guests.ANYONE, MOST_GUEST_TABLES)
        host = Player(self.server).open(side="none")
        self.duellists = [host, *(Player(self.server, host.path).sit(seat) for seat in (0, 1))]

    @property
    def game(self):
        return read_game(self.server.backend, self.match.id)

    @property
    def has_changed(self):
        with suppress(NotFoundError):
            return self.game.revision != self._revision
        return True

    def undo(self, route):
        """Puts back what a request to this route may have changed or removed."""
        if self.has_changed:
            ok(send(self.server, json.dumps(self.file).encode(), bearer(self.organiser.key), replace=True))
            self._revision = self.game.revision
        if "board_id" in route.places and route.path.endswith("/delete"):
            self.new_board()
        if "theme_id" in route.places and route.path.endswith("/delete"):
            self.new_theme()
        if "table_id" in route.places and route.path.endswith("/close"):
            self.new_table()

    @cached_property
    def _outsiders(self):
        backend, other_game = self.server.backend, Match(self.server)
        withdrawn = add_organiser(backend, NewOrganiser(name="Gone"))
        change_key(backend, withdrawn.id, withdraw=True)
        return {
            "wrong token": new_token(),
            "another game's captain": other_game.tokens["red"],
            "another game's player": other_game.tokens["red/1"],
            "another game's referee": other_game.tokens["referee"],
            "another organiser": add_organiser(backend, NewOrganiser(name="Petr")).key,
            "withdrawn organiser": withdrawn.key,
            "another table's duellist": Player(self.server).open().http.cookies["duellist"],
        }

    @property
    def roles(self):
        return ["nobody", *self._insiders, *self._outsiders]

    @property
    def _insiders(self):
        captain, other_captain = (team["id"] for team in self.file["setup"]["teams"][:2])
        return {
            "captain": self.match.tokens[captain],
            "other captain": self.match.tokens[other_captain],
            "captain's typed code": next(
                each["code"] for each in self.file["accesses"] if each["actor"]["seat"] == captain
            ),
            "player": self.match.tokens[f"{captain}/1"],
            "other player": self.match.tokens[f"{other_captain}/1"],
            "marshal": self.match.tokens["marshal"],
            "referee": self.match.tokens["referee"],
            "organiser": self.organiser.key,
            "server's owner": ORGANISER_KEY,
            "duel's host": self.duellists[0].http.cookies["duellist"],
            "duel's seat": self.duellists[1].http.cookies["duellist"],
        }

    def headers(self, role):
        return {} if role == "nobody" else carrying(self._insiders.get(role) or self._outsiders[role])

    def ask(self, route, **samples):
        places = {
            "game_id": self.match.id,
            "team_id": self.team,
            "board_id": self.board,
            "theme_id": self.theme,
            "table_id": self.duellists[0].path.split("/")[3],
            "organiser_id": self.spare.id,
            "number": self.round if "/rounds/" in route.path else 1,
            "name": "board" if "/setup/" in route.path else "icon.svg",
            "item": "passes",
            "seat": 0,
        }
        return route.ask(places, **{"theme": self.theme, **samples})

    def pages(self, **samples):
        """A request for each thing that can be fetched about the game, every step and printout included."""
        for route in every_route():
            if route.method == "GET" and "game_id" in route.places:
                ask = self.ask(route, **samples)
                place = next((name for name in ("name", "item") if name in route.places), None)
                choices = Step if place == "name" else [item for item in ITEMS if item not in ("kit", "poster-3x3")]
                yield from (ask.but("places", place, str(each)) for each in choices) if place else [ask]
