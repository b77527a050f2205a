"""Two servers hold the same game, and Red places differently on each. Nobody else may be able to tell which is which."""

import json
from contextlib import ExitStack
from dataclasses import dataclass
from difflib import unified_diff
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from app.models.duel import Guests
from app.services.duel.options import admit_guests
from tests.support.access_rules import ANYONE, RULES, role_for
from tests.support.games import DECK, Match, events, lines, ok
from tests.support.junk import EFFORT, seeded
from tests.support.moving import another_server, export, match_of, send
from tests.support.routes import every_route
from tests.support.servers import ORGANISER_KEY
from tests.support.worlds import carrying

REDS = [f"red/{number}" for number in range(1, 9)]
# Blue's Hypnotist stands in "a", and its Loner in "b".
BLUES_PLAN = lines("blue", hypnotist="a", soldier="a", loner="b")
AS_BLUE = {"team": "blue", "player": "blue/6", "absent": ["blue/1"], "players": ["blue/6"], "cards": ["hypnotist"]}
AS_BLUE |= {"streets": ["a"], "placements": BLUES_PLAN, "hypnotises": "red/1"}
OWN_WORD = {"street": "a", "seen": ["red/1", "red/3"], "player": "red/1", "hypnotises": "blue/1"}
# What a curious captain would put in place of each of these.
PROBES = {
    "team_id": ["red"],
    "number": [1, 3],
    "street": ["b", "c", "f"],
    "player": REDS,
    "hypnotises": REDS,
    "absent": [["red/1"]],
    "players": [["red/1"]],
    "placements": [lines("red", soldier="a")],
}


@dataclass(frozen=True)
class Secret:
    """Red's first round, its early saves and its last one in the second, and who it says did not arrive."""

    first: list
    saves: list
    last: list
    absent: list


def random_plan(met, random):
    """Exactly the players in `met` are there to be hypnotised, since Blue does get that list after the fight."""
    cards = random.sample([card for card in DECK if card != "hypnotist"], len(met))
    plan = [{"player": player, "card": card, "street": "a"} for player, card in zip(met, cards, strict=True)]
    others = random.sample([each for each in REDS if each not in met], len(REDS) - len(met))
    for player, card in zip(others, [each for each in DECK if each not in cards], strict=True):
        if street := random.choice([*{"hypnotist": "aabc", "mole": "bcdfg"}.get(card, "bbcc"), None]):
            plan.append({"player": player, "card": card, "street": street})
    return plan


def random_secrets(random, *, sparse):
    """Two that differ in everything, even in how often Red saved, but for whom their last saves send to Blue's Hypnotist.

    With `sparse`, the second sends nobody else anywhere, so that every other street differs too.
    """
    met = random.sample(REDS, random.randint(1, 3))
    others = [each for each in REDS if each not in met]
    return [
        Secret(
            [{"player": player, "card": card, "street": "c"}],
            [random_plan(random.sample(REDS, saves), random) for _ in range(saves)],
            random_plan(met, random)[: len(met) if sparse and saves > 1 else None],
            random.sample(others, random.randrange(3)),
        )
        for player, card, saves in zip(random.sample(REDS, 2), ("soldier", "loner"), (1, 3), strict=True)
    ]


class Twins:
    def __init__(self, servers):
        self.servers, self.clock = servers, servers[0].clock
        made = Match(servers[0], teams=("red", "blue", "green"))
        made.marshal()
        self.file = export(servers[0], made.id)
        self.matches = [match_of(server, self.file) for server in servers]
        self.tokens, self.seeds = self.matches[0].tokens, count()
        for server in servers:
            ok(send(server, self.file, replace=True))
            # A new table would get another address on each.
            admit_guests(server.backend, Guests.NOBODY, 1)
            server.app.state.site.demo_game_id = self.file["id"]

    def both(self, act):
        for match in self.matches:
            act(match)

    def ask(self, route, team="blue", **samples):
        places = {"game_id": self.file["id"], "team_id": team, "number": 2, "name": "board", "item": "kit"}
        return route.ask(places, **samples)

    def answers(self, ask, secret):
        # One host name for both, and a secret for the duel, or each server would make one up.
        headers = {"Host": "game.test", **(carrying(secret) if secret else {"Cookie": f"duellist={'x' * 24}"})}
        answers, seed = [], next(self.seeds)
        for server in self.servers:
            # A reissued code is drawn alike on both, so that its answer can be compared too.
            dice = Random(seed)
            alike = SimpleNamespace(
                choice=dice.choice, token_urlsafe=lambda size, dice=dice: dice.randbytes(size).hex()
            )
            with patch("app.models.minting.secrets", alike):
                answers.append(ask.send(server.http, headers))
        for answer in answers:
            assert answer.status < 500, str(ask)
            del answer.headers["date"]
        return answers

    def differences(self, ask, secret):
        """Of a live screen, in all its three forms."""
        one, other = self.answers(ask, secret)
        found = []
        if one != other:
            said = ([str(each.status), str(each.headers), *each.text.splitlines()] for each in (one, other))
            found.append((str(ask), [line[:300] for line in unified_diff(*said, n=0)][2:8]))
        if ask.route.method == "GET" and 'id="live"' in one.text and "live" not in ask.query:
            for form in ("view", "stream"):
                found += self.differences(ask.but("query", "live", form), secret)
        return found

    def leaks(self, *, everywhere=False):
        """To the public and to Blue, who also sends every write that it may. `everywhere` adds the refusals."""
        found, number = [], self.matches[0].round
        for route in every_route():
            roles = RULES[str(route)]
            is_of_game = "game_id" in route.places or route.path == "/demo"
            ask = self.ask(route, **AS_BLUE).but("places", "number", number)
            if is_of_game and (roles == ANYONE or "nobody" in roles):
                found += self.differences(ask, None)
            if everywhere or "captain" in roles:
                found += self.differences(ask, self.tokens["blue"])
            for part in ("places", "fields") if everywhere and "captain" in roles else ():
                for name in PROBES.keys() & {*route.places, *route.fields} & getattr(ask, part).keys():
                    for probe in PROBES[name]:
                        found += self.differences(ask.but(part, name, probe), self.tokens["blue"])
        return found


@pytest.fixture
def twins(server, tmp_path, clock):
    with another_server(tmp_path / "twin", clock) as twin:
        yield Twins([server, twin])


def play_first_round(twins, plans):
    for match, plan in zip(twins.matches, plans, strict=True):
        ok(match.put("red", plan))
        match.fight()
        match.publish()


@pytest.mark.parametrize("number", range(EFFORT))
def test_nothing_that_another_team_or_the_public_gets_depends_on_a_secret(twins, number):
    pair = random_secrets(seeded(number), sparse=number % 2 == 0)
    both = list(zip(twins.matches, pair, strict=True))
    play_first_round(twins, [secret.first for secret in pair])
    twins.both(lambda match: ok(match.put("blue", BLUES_PLAN)))
    for match, secret in both:
        for plan in secret.saves:
            twins.clock.advance(7)
            ok(match.put("red", plan))
    assert twins.leaks(everywhere=True) == [], "before the fight"

    twins.both(lambda match: ok(match.post("/rounds/1/reopen", reason="A mistake")))
    assert twins.leaks() == [], "while the round before is taken back"

    twins.both(Match.publish)
    twins.both(lambda match: ok(match.put("blue", BLUES_PLAN)))
    for match, secret in both:
        ok(match.put("red", secret.last))
    twins.matches[0].reach_fight()
    for match, secret in both:
        ok(match.in_round("reports/red", "red", absent=secret.absent))
    # On one server alone, Red goes on to all else that it can say.
    first = twins.matches[0]
    for hypnotist, opponents in first.state("red")["pick_choices"].items():
        for opponent in opponents[:1]:
            ok(first.in_round("picks", "red", player=hypnotist, hypnotises=opponent))
    ok(first.in_round("requests/red", "red", placements=lines("red", mole="e"), note="We went elsewhere"))
    ok(first.in_round("disputes", "red", street="a", note="Blue was late"))
    assert twins.leaks(everywhere=True) == [], "after the fight"

    twins.clock.set(first.state()["report_until"])
    assert twins.leaks() == [], "after the report window"

    twins.both(lambda match: ok(match.in_round("void", reason="A storm")))
    assert twins.leaks() == [], "after the round was voided"


def test_a_hypnotists_list_after_the_fight_is_the_one_exception(twins):
    """This also shows that the comparison notices a difference."""
    for match, card in zip(twins.matches, ("soldier", "kamikaze"), strict=True):
        ok(match.put("blue", BLUES_PLAN))
        match.place("red", **{card: "a"})
    twins.both(Match.fight)
    one, other = (match.state("blue") for match in twins.matches)
    assert {key for key in one if one[key] != other[key]} == {"pick_choices"}
    assert (one["pick_choices"], other["pick_choices"]) == ({"blue/6": ["red/1"]}, {"blue/6": ["red/2"]})
    page = next(route for route in every_route() if str(route) == "GET /games/{game_id}/teams/{team_id}")
    assert len(twins.differences(twins.ask(page), twins.tokens["blue"])) == 3
    assert twins.differences(twins.ask(page, "green"), twins.tokens["green"]) == []


def test_before_its_fight_a_plan_is_on_no_referees_or_organisers_page_but_in_the_export(twins):
    def differing():
        asks = [
            twins.ask(route, "red") for route in every_route() if route.method == "GET" and "game_id" in route.places
        ]
        keys = {"referee": twins.tokens["referee"], "organiser": ORGANISER_KEY}
        theirs = [(ask, keys[role]) for ask in asks if (role := role_for(ask.route)) in keys]
        return {ask.route.path for ask, key in theirs if twins.differences(ask, key)}

    exports = {"/api/v1/games/{game_id}/export", "/organiser/games/{game_id}/export"}
    play_first_round(twins, [lines("red", soldier="c")] * 2)
    twins.matches[0].place("red", kamikaze="a", mole="f")
    twins.matches[1].place("red", hypnotist="b")
    assert differing() == exports
    twins.both(lambda match: ok(match.post("/rounds/1/reopen", reason="A mistake")))
    assert differing() == exports


def test_a_secret_change_sends_nothing_down_another_teams_or_a_public_stream(server, match):
    """Even an unchanged message would tell when, and how often, Red changes its mind."""
    match.place("red", soldier="a")
    paths = [f"{match.path}/events", *(f"/games/{match.id}/{page}?live=stream" for page in ("map", "teams/blue"))]
    paths.append(f"/games/{match.id}/teams/red?live=stream")
    with ExitStack() as stack:
        streams = []
        for path in paths:
            headers = carrying(match.tokens["red" if "/red" in path else "blue"])
            response = stack.enter_context(server.http.stream("GET", path, headers=headers))
            streams.append(data for name, data in events(response) if name != "beat")
            next(streams[-1])
        *others, reds_own = streams
        for street in "bc":
            match.place("red", kamikaze=street)
            assert json.dumps({"street": street}, separators=(",", ":"))[1:] in next(reds_own)
        ok(match.post("/announcements", text="Mind the trams"))
        assert ["Mind the trams" in next(stream) for stream in others] == [True] * 3


def leaks_to(twins, role, holder, number):
    """To a player or a marshal, on every route, with every write that it may send and the probes of a curious one."""
    found = []
    for route in every_route():
        ask = twins.ask(route, "red", **OWN_WORD).but("places", "number", number)
        found += twins.differences(ask, twins.tokens[holder])
        for part in ("places", "fields") if role in RULES[str(route)] else ():
            for name in PROBES.keys() & getattr(ask, part).keys() & {*route.places, *route.fields}:
                for probe in PROBES[name][:3]:
                    found += twins.differences(ask.but(part, name, probe), twins.tokens[holder])
    return found


def test_nothing_that_a_player_or_a_marshal_gets_depends_on_another_squad_or_team(twins):
    """Red's squad in "a" is the same on both servers. Its other squads and all of Blue's differ."""
    own, watchers = lines("red", soldier="a", commander="a"), {"player": "red/1", "marshal": "marshal"}
    play_first_round(twins, [own + lines("red", loner="c"), own + lines("red", mole="c")])
    one, other = twins.matches
    ok(one.put("red", own + lines("red", hypnotist="b", loner="c")))
    ok(other.put("red", lines("red", mole="b")))
    ok(other.put("red", own))
    one.place("blue", soldier="b", hypnotist="b")
    other.place("blue", loner="b")
    for role, holder in watchers.items():
        assert leaks_to(twins, role, holder, 2) == [], f"{role}, before the fight"

    twins.both(Match.fight)
    ok(one.in_round("sightings", "red/6", street="b", seen=["red/6", "blue/1"]))
    ok(one.in_round("disputes", "red", street="b", note="Blue was late"))
    ok(other.in_round("sightings", "blue/5", street="b", seen=["blue/5"]))
    for role, holder in watchers.items():
        assert leaks_to(twins, role, holder, 2) == [], f"{role}, after the fight"


def test_a_player_learns_of_the_rivals_in_its_street_only_after_its_own_sighting(twins):
    for match, card in zip(twins.matches, ("soldier", "loner"), strict=True):
        match.place("red", hypnotist="a")
        match.place("blue", **{card: "a"})
    twins.both(Match.fight)
    routes = {str(route).replace("/games/{game_id}/player", ""): twins.ask(route) for route in every_route()}
    page, token = routes["GET "], twins.tokens["red/6"]
    pick = routes["POST /rounds/{number}/pick"].but("places", "number", 1).but("fields", "hypnotises", "blue/1")
    assert twins.differences(pick, token) + twins.differences(page, token) == []
    twins.both(lambda match: ok(match.in_round("sightings", "red/6", street="a", seen=["red/6"])))
    assert len(twins.differences(page, token)) == 3
