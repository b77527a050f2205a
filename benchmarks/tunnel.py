"""Forty phones that ask every two seconds, through the stand-in for a quick tunnel and beside it."""

import re
import threading
import time
from collections.abc import Callable
from random import Random
from statistics import median, quantiles

import httpx

from app.maps.board_file import demo_board
from app.rules.house_rules import Rules
from benchmarks.rig.matches import TEAMS, as_json, bot_rounds
from benchmarks.rig.servers import scratch
from tests.support.commands import Process, serving
from tests.support.games import Match, ok
from tests.support.servers import eventually
from tests.support.tunnels import StandIn, through

# As in live.js.
POLL_SECONDS = 2
ROUNDS = 5
ADDRESS = re.compile(r"https://[\w.:-]+")


class Phone(threading.Thread):
    def __init__(self, http: httpx.Client, page: str, delay: float, stop: threading.Event) -> None:
        super().__init__(daemon=True)
        self.http, self.page, self.delay, self.stop = http, page, delay, stop
        self.waits: list[float] = []
        self.first_saw: dict[int, float] = {}
        self.failures = 0

    def run(self) -> None:
        tag, pause = "", self.delay
        while not self.stop.wait(pause):
            began = time.perf_counter()
            answer = self.http.get(f"{self.page}?live=view", headers={"If-None-Match": tag})
            self.waits.append(time.perf_counter() - began)
            self.failures += answer.status_code not in (200, 304)
            tag, pause = answer.headers.get("etag", ""), POLL_SECONDS - self.waits[-1]
            if shown := re.search(r'data-round="(\d+)"', answer.text):
                self.first_saw.setdefault(int(shown[1]), time.perf_counter())


def play(server: Process, new_client: Callable[[], httpx.Client]) -> tuple[list[Phone], list[float]]:
    """Four captains and 36 players. Gives the phones, and how long each publication took to reach the last."""
    rosters = [{"id": team, "name": team, "players": [f"Hráč {n}" for n in range(9)]} for team in TEAMS[:4]]
    match = Match(server, rosters=rosters, map=demo_board().model_dump(mode="json"))
    stop, random, phones, reached = threading.Event(), Random(1), [], []
    for token in (token for role, token in match.tokens.items() if role != "referee"):
        http = new_client()
        page = http.post("/join", data={"token": token}).headers["location"]
        phones.append(Phone(http, page, random.uniform(0, POLL_SECONDS), stop))
    for phone in phones:
        phone.start()
    for state, plans in bot_rounds(Rules(), 4, 9)[:ROUNDS]:
        for team, plan in plans.items():
            ok(match.put(team, as_json(plan)))
        time.sleep(POLL_SECONDS)
        match.fight()
        time.sleep(POLL_SECONDS)
        began, following = time.perf_counter(), state.round + 1
        match.publish()
        eventually(lambda number=following: all(number in phone.first_saw for phone in phones), 60)
        reached.append(max(phone.first_saw[following] for phone in phones) - began)
    stop.set()
    for phone in phones:
        phone.join()
    return phones, reached


def report(way: str, phones: list[Phone], reached: list[float]) -> float:
    waits = [wait for phone in phones for wait in phone.waits]
    failures = sum(phone.failures for phone in phones)
    print(f"{way}: {len(phones)} phones, {len(waits)} requests, {failures} failed")
    print(f"  An answer: median {median(waits) * 1000:.0f} ms, 99 % within {quantiles(waits, n=100)[98] * 1000:.0f} ms")
    print(f"  A publication reaches the last phone: median {median(reached):.2f} s, slowest {max(reached):.2f} s")
    return median(reached)


def main() -> None:
    with scratch() as folder:
        stand_in = StandIn(folder / "edge")
        with serving(folder / "data", STREET_CAPTURE_CLOUDFLARED=str(stand_in.program)) as server:
            organiser = server.client(cookies={"organiser": server.key})
            direct = report("Directly", *play(server, server.client))
            ok(organiser.post("/organiser/network/tunnel"))
            shown = eventually(lambda: ADDRESS.search(organiser.get("/organiser/network/standing").text), 60)
            tunnelled = report("In the tunnel", *play(server, lambda: through(shown[0])))
            print(f"  {tunnelled / direct:.2f} times the direct way")
            print(f"  At most {stand_in.counts['most_in_flight']} requests in flight, of the 200 allowed")


if __name__ == "__main__":
    main()
