"""Games played flat out while servers die, remembering what was acknowledged."""

import itertools
import threading
from contextlib import contextmanager

import httpx

from tests.support.games import Match, bearer, lines
from tests.support.moving import export

PLANS = [{"soldier": one, "commander": other} for one, other in itertools.product("abc", repeat=2)]


class Player:
    """One game's captains and referee, who carry on after whatever fails."""

    def __init__(self, server):
        self.match = Match(server, rules={"rounds": 99})
        self.saves, self.published, self.surprises = [], 0, []
        self._keys = itertools.count()

    def play(self, server, stop):
        with server.client() as http:
            while not stop.is_set():
                try:
                    self._play_round(http)
                except httpx.HTTPError:
                    stop.wait(0.02)

    def _play_round(self, http):
        state = self._ask(http, "GET", "", "referee")
        number = state["round"]
        for team in ("red", "blue") * 3 if state["phase"] == "planning" else ():
            own, count = self._ask(http, "GET", "", team)["placements"], next(self._keys)
            plan = next(each for plan in PLANS[count % 8 :] if (each := lines(team, **plan)) != own)
            path = f"/rounds/{number}/placements/{team}"
            self._ask(http, "PUT", path, team, {"placements": plan}, {"Idempotency-Key": str(count)})
            self.saves.append(f"captain/{team}:{count}")
        if number < 99:
            self._ask(http, "POST", f"/rounds/{number}/fight", "referee")
            self._ask(http, "POST", f"/rounds/{number}/publish", "referee")
            self.published = number

    def _ask(self, http, method, path, role, body=None, headers=None):
        headers = bearer(self.match.tokens[role]) | (headers or {})
        response = http.request(method, self.match.path + path, json=body, headers=headers)
        if response.status_code not in (200, 503):
            self.surprises.append((path, response.status_code, response.text))
        return response.raise_for_status().json()

    def assert_nothing_lost(self, server):
        file = export(server, self.match.id)
        assert self.surprises == []
        assert set(self.saves) <= {line["request_key"] for line in file["log"]}
        assert len(file["publications"]) >= self.published
        logged = [line["details"] for line in file["log"] if line["action"] == "placed"]
        stored = {(each["round"], each["team"]): each["sheet"]["placements"] for each in file["sheets"]}
        assert stored == {(each["round"], each["team"]): each["placements"] for each in logged}
        assert_whole_rounds(file)


def assert_whole_rounds(file):
    state, results = file["play"]["state"], [each["result"] for each in file["publications"]]
    logged = [line["details"]["round"] for line in file["log"] if line["action"] == "published"]
    assert [each["round"] for each in results] == logged == list(range(1, state["round"]))
    assert state["scores"] == {team: sum(each["points"][team] for each in results) for team in state["scores"]}
    assert state["owners"] == (results[-1]["after"]["owners"] if results else {})


@contextmanager
def playing(players, server):
    stop = threading.Event()
    threads = [threading.Thread(target=player.play, args=(server, stop)) for player in players]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def progress(players):
    """A check that turns true once every game has had another round published."""
    before = [player.published for player in players]
    return lambda: all(player.published > old for player, old in zip(players, before, strict=True))
