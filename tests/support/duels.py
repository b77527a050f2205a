"""Duels for tests: seeds that deal what a test needs, and players who use the pages' forms."""

import json
from itertools import count
from random import Random

from app.duel.bots import thoughtful_move
from app.duel.moves import Choose, play
from app.duel.sight import sight_of
from app.services.duel import progress
from app.services.duel.deck_file import read_deck, shipped_deck_text
from app.services.duel.tables import read_table
from tests.support.games import ok

DECK = read_deck(shipped_deck_text())


def deck_document():
    return json.loads(shipped_deck_text())


def deal_with(monkeypatch, first_seed):
    seeds = count(first_seed)
    monkeypatch.setattr(progress, "new_seed", lambda: next(seeds))


def good_move(duel, seat, deck=DECK):
    """Depends on the duel alone, so a seed decides the whole game, in whatever order the seats move."""
    return thoughtful_move(deck, sight_of(duel, seat), seat, Random(0))


def played_well(duel):
    while duel.awaited:
        duel = play(duel, good_move(duel, duel.awaited[0]))
    return duel


def duel_on(server, path):
    """The whole truth, which no player gets."""
    return progress.duel_at(read_table(server.backend, path.split("/")[3]))


class Player:
    """A browser without scripts."""

    def __init__(self, server, path=None, language="en"):
        self.server, self.path = server, path
        self.http = server.client(headers={"Accept-Language": language})
        ok(self.http.get(path or "/duel"))

    def try_open(self, headers=None, **fields):
        return self.http.post("/duel/tables", data=fields, headers=headers)

    def open(self, **fields):
        self.path = ok(self.try_open(**fields)).headers["location"]
        return self

    def post(self, action, key=None, **fields):
        return self.http.post(f"{self.path}/{action}", data=fields, headers={"Idempotency-Key": key} if key else {})

    def sit(self, seat):
        ok(self.post(f"seats/{seat}/sit"))
        return self

    def sees(self, page=""):
        return ok(self.http.get(self.path + page, params={"live": "view"})).text

    @property
    def fight(self):
        return self.sees().split('data-fight="')[1].split('"')[0]

    def make(self, move, fight=None, key=None):
        if isinstance(move, Choose):
            return self.post("choose", key, fight=fight or self.fight, territory=move.territory)
        return self.post("commit", key, fight=fight or self.fight, robots=list(move.robots))


def seat_players(server, seats):
    host = Player(server).open(seats=seats)
    return [host, *(Player(server, host.path).sit(seat) for seat in range(1, seats))]


def play_on(players, until=lambda duel: False):
    """`players` go by seat."""
    server, path = next((each.server, each.path) for each in players if each)
    while not (duel := duel_on(server, path)).ending and not until(duel):
        seat = duel.awaited[0]
        ok(players[seat].make(good_move(duel, seat)))
    return duel
