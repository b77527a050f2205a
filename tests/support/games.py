"""A game driven through the JSON API."""

import json
from pathlib import Path

from tests.support.servers import ORGANISER_KEY

CASE_TOWN = json.loads((Path(__file__).parents[1] / "rules/cases/map.json").read_text("utf-8"))
NICKNAMES = ["Bobr", "Liška", "Sova", "Rys", "Vydra", "Ježek", "Káně", "Srnka"]
# What the default deck gives players 1 to 8.
DECK = ["soldier", "kamikaze", "commander", "boulder", "loner", "hypnotist", "mole", "soldier-2"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def new_game(teams=("red", "blue"), rosters=None, **settings):
    rosters = rosters or [
        {"id": team, "name": team.title(), "players": [f"{name}-{team}" for name in NICKNAMES]} for team in teams
    ]
    return {"name": "Saturday", "teams": rosters, "map": CASE_TOWN, **settings}


def lines(team, **streets):
    """`lines("red", soldier="a", soldier_2="b")`: each card with the player whom the default deck gives it."""
    cards = {card.replace("_", "-"): street for card, street in streets.items()}
    return [
        {"player": f"{team}/{DECK.index(card) + 1}", "card": card, "street": street} for card, street in cards.items()
    ]


def ok(response):
    assert response.status_code < 400, response.text
    return response


class Match:
    def __init__(self, server, *, start=True, key=ORGANISER_KEY, **settings):
        self.server = server
        created = ok(server.http.post("/api/v1/games", json=new_game(**settings), headers=bearer(key))).json()
        self.id = created["id"]
        self.tokens = {"referee": created["referee_token"], **created["team_tokens"], **created["player_tokens"]}
        self.path = f"/api/v1/games/{self.id}"
        if start:
            ok(self.post("/start"))

    def request(self, method, path, by, body=None):
        headers = bearer(self.tokens[by]) if by else {}
        return self.server.http.request(method, self.path + path, json=body, headers=headers)

    def post(self, path, by="referee", **body):
        return self.request("POST", path, by, body or None)

    def state(self, by=None):
        return ok(self.request("GET", "", by)).json()

    @property
    def round(self):
        return self.state()["round"]

    def put(self, team, placements, by=None, round=None, **body):
        path = f"/rounds/{self.round if round is None else round}/placements/{team}"
        return self.request("PUT", path, by or team, {"placements": placements, **body})

    def place(self, team, by=None, **streets):
        return ok(self.put(team, lines(team, **streets), by))

    def in_round(self, action, by="referee", **body):
        return self.post(f"/rounds/{self.round}/{action}", by, **body)

    def fight(self):
        return ok(self.in_round("fight"))

    def reach_fight(self):
        self.server.clock.set(self.state()["fight_at"])

    def publish(self):
        return ok(self.in_round("publish"))

    def play(self, **teams):
        """A whole round: `play(red={"soldier": "a"})`."""
        for team, streets in teams.items():
            self.place(team, **streets)
        self.reach_fight()
        return self.publish().json()

    def second_referee(self):
        """Gives the game's other referee the role "second"."""
        self.tokens["second"] = ok(self.post("/links/reissue", role="referee", seat="2")).json()["token"]
        return "second"

    def marshal(self, role="marshal", key=ORGANISER_KEY):
        """Issues a marshal's link, in the name of the role that it gets."""
        adult = {"role": "marshal", "name": role.title()}
        self.tokens[role] = ok(self.server.http.post(f"{self.path}/links", json=adult, headers=bearer(key))).json()[
            "token"
        ]
        return role

    def screen(self, role, language="en"):
        """An HTTP client that has joined as this role, and the address of its page."""
        client = self.server.client(headers={"Accept-Language": language})
        joined = client.post("/join", data={"token": self.tokens[role]})
        return client, joined.headers["location"]


def events(response):
    """A stream's events, as (name, data)."""
    name, data = None, []
    for line in response.iter_lines():
        if line.startswith("event:"):
            name = line.removeprefix("event:").strip()
        elif line.startswith("data:"):
            data.append(line.removeprefix("data:").strip())
        elif not line and name:
            yield name, "\n".join(data)
            name, data = None, []
