"""Games on a running server, driven by the requests that the pages send."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from app.maps.board_file import BoardFile, demo_board
from app.rules.bots import plan_round
from app.rules.house_rules import Rules
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.rules.ranks import default_deck
from app.rules.resolve import resolve
from app.rules.state import State
from benchmarks.rig.clients import Client, request_bytes
from benchmarks.rig.servers import ORGANISER_KEY

TEAMS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")
USUAL_TEAMS, USUAL_PLAYERS = 4, 8

Plans = dict[str, tuple[Placement, ...]]


def bot_rounds(
    rules: Rules, teams: int = USUAL_TEAMS, players: int = USUAL_PLAYERS, town: BoardFile | None = None, seed: int = 1
) -> list[tuple[State, Plans]]:
    """A whole game between bots: each round's opening state, and every team's plan."""
    board, random, state, rounds = (town or demo_board()).board, Random(seed), State.opening(TEAMS[:teams]), []
    while state.round <= rules.rounds:
        plans = {
            team: plan_round(
                Reach.of(board, rules, state, team),
                [f"{team}/{number + 1}" for number in range(players)],
                default_deck(players),
                random,
            )
            for team in state.scores
        }
        rounds.append((state, plans))
        state = resolve(board, rules, state, [line for plan in plans.values() for line in plan]).after
    return rounds


def as_json(plan: Sequence[Placement]) -> list[dict[str, str]]:
    return [{"player": line.player, "card": line.card, "street": line.street} for line in plan]


@dataclass(frozen=True)
class Match:
    id: str
    referee_token: str
    team_tokens: dict[str, str]
    player_tokens: dict[str, str]

    @classmethod
    async def create(
        cls, client: Client, teams: int = USUAL_TEAMS, players: int = USUAL_PLAYERS, **settings: object
    ) -> "Match":
        rosters = [
            {"id": team, "name": team, "players": [f"Hráč {n}" for n in range(players)]} for team in TEAMS[:teams]
        ]
        created = await client.api(
            "POST", "/api/v1/games", ORGANISER_KEY, {"name": "Hra", "teams": rosters, **settings}
        )
        match = cls(**created)
        if "starts_at" not in settings:
            await match.referee(client, "POST", "/start")
        return match

    async def referee(self, client: Client, method: str, path: str = "", body: object = None) -> Any:
        return await client.api(method, f"/api/v1/games/{self.id}{path}", self.referee_token, body)

    def save(self, number: int, team: str, plan: Sequence[Placement], version: int | None) -> bytes:
        headers = {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex(8), **self._as(team)}
        body = json.dumps({"placements": as_json(plan), "base_version": version}).encode()
        return request_bytes("PUT", f"/games/{self.id}/teams/{team}/rounds/{number}/placements", headers, body)

    async def fight(self, client: Client, number: int, plans: Plans) -> bytes:
        """Saves the plans and fights. Returns the request that the desk's Publish button then sends."""
        for team, plan in plans.items():
            await client.succeed(self.save(number, team, plan, 0))
        return self.publish(number, (await self.referee(client, "POST", f"/rounds/{number}/fight"))["preview_version"])

    def publish(self, number: int, version: int) -> bytes:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true", **self._as(None)}
        headers["Idempotency-Key"] = secrets.token_hex(8)
        return request_bytes(
            "POST", f"/games/{self.id}/desk/rounds/{number}/publish", headers, b"base_version=%d" % version
        )

    def streams(self, *, with_players: bool) -> list[bytes]:
        players = map(self.player_stream, self.player_tokens if with_players else ())
        return [self.projector_stream(), *map(self.captain_stream, self.team_tokens), *players]

    def projector_stream(self) -> bytes:
        return request_bytes("GET", f"/games/{self.id}/map?live=stream", {})

    def api_stream(self) -> bytes:
        return request_bytes("GET", f"/api/v1/games/{self.id}/events", {})

    def captain_stream(self, team: str) -> bytes:
        return request_bytes("GET", f"/games/{self.id}/teams/{team}?live=stream", self._as(team))

    def player_stream(self, player: str) -> bytes:
        cookie = {"Cookie": f"pass={self.player_tokens[player]}"}
        return request_bytes("GET", f"/games/{self.id}/player?live=stream", cookie)

    def desk_page(self) -> bytes:
        return request_bytes("GET", f"/games/{self.id}/desk", self._as(None))

    def _as(self, team: str | None) -> dict[str, str]:
        return {"Cookie": f"pass={self.team_tokens[team] if team else self.referee_token}"}
