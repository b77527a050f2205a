"""Tokens, game ids, typed codes and cookies."""

import hmac
import logging
import math
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.services.access import tokens, typed_codes
from app.services.access.guess_throttle import ALLOWANCE, WINDOW_SECONDS, WRONG_GUESSES
from app.services.access.organisers import change_key
from app.services.teams.assembling import COLOURS
from tests.support.access_rules import ANYONE, RULES, role_for
from tests.support.duels import Player
from tests.support.games import Match, bearer, events, ok
from tests.support.guessing import guess_wrongly
from tests.support.moving import another_server, export
from tests.support.routes import every_route
from tests.support.servers import ORGANISER_KEY
from tests.support.worlds import World, carrying, planning


def codes_of(match):
    return [each["code"] for each in export(match.server, match.id)["accesses"]]


def join(server, token, **headers):
    return server.http.post("/join", data={"token": token}, headers=headers)


@pytest.mark.parametrize(("make", "bits"), [(tokens.new_token, 140), (tokens.new_id, 69), (typed_codes.new_code, 39)])
def test_tokens_ids_and_codes_are_long_and_random_in_every_place(make, bits):
    made = [make() for _ in range(3000)]
    assert sum(math.log2(len(set(letters))) for letters in zip(*made, strict=True)) >= bits


def test_games_get_such_ids_and_no_public_page_lists_them(server):
    ids = [Match(server).id for _ in range(2)]
    assert len(set(ids)) == 2 and {len(each) for each in ids} == {len(tokens.new_id())}
    for route in every_route():
        if route.method == "GET" and not route.places and RULES[str(route)] == ANYONE:
            text = route.ask({}).send(server.http).text
            assert not [each for each in ids if each in text], str(route)


def test_a_token_is_compared_with_all_of_a_games_in_constant_time(server, match, monkeypatch):
    file = export(server, match.id)
    kept = sorted(each["token"].encode() for each in file["accesses"] + file["passes"])
    compared, compare = [], hmac.compare_digest
    monkeypatch.setattr(hmac, "compare_digest", lambda given, own: compared.append(own) or compare(given, own))
    almost = match.tokens["red"][:-1]
    for token, status in ((match.tokens["red"], 200), (match.tokens["referee"], 200), (almost, 401), ("x", 401)):
        compared.clear()
        assert server.http.get(match.path, headers=bearer(token)).status_code == status
        assert sorted(compared) == kept
    compared.clear()
    assert server.http.get(f"{match.path}/export", headers=bearer(ORGANISER_KEY[:-1])).status_code == 401
    assert compared == [ORGANISER_KEY.encode()]


def test_a_secret_is_shown_only_where_it_is_asked_for_and_never_logged(tmp_path, clock, caplog):
    caplog.set_level(logging.DEBUG, "app")
    with another_server(tmp_path, clock, log_level="info") as server:
        world, shown = World(server, planning), {}
        holders = {world.organiser.key: "organiser", ORGANISER_KEY: "owner"}
        for each in world.file["accesses"]:
            holders |= dict.fromkeys(
                (each["token"], each["code"], typed_codes.display(each["code"])), each["actor"]["seat"]
            )
        for secret in holders:
            assert secret not in ok(join(server, secret)).headers["location"]
            server.http.get(f"/games/{secret}/map?key={secret}")
            server.http.post(f"/{secret}")
        for ask in world.pages():
            answer = ask.send(server.http, world.headers(role := role_for(ask.route)))
            if found := {holder for secret, holder in holders.items() if secret in f"{answer.headers} {answer.text}"}:
                shown[ask.route.path if role != "organiser" else role] = shown.get(role, set()) | found
    assert shown == {"/games/{game_id}/teams/{team_id}/second-phone": {"red"}, "organiser": {"red", "blue", "1", "2"}}
    logged = "\n".join(each.getMessage() for each in caplog.records if not each.name.startswith("http"))
    assert "POST /join gave 303" in logged
    assert [secret for secret in (*holders, world.match.id) if secret in logged] == []


def test_a_withdrawn_organisers_open_page_ends_and_shows_no_newer_link(server):
    world = World(server, planning)
    page = f"/organiser/games/{world.match.id}?live=stream"
    with server.http.stream("GET", page, headers=world.headers("organiser")) as response:
        stream = (name for name, _ in events(response) if name != "beat")
        assert next(stream) == "view"
        change_key(server.backend, world.organiser.id, withdraw=True)
        ok(world.match.post("/links/reissue", role="captain", seat="red"))
        assert next(stream) == "gone"


def test_a_referee_cannot_reach_a_teams_secrets_unlogged_by_using_a_key_again(server, match):
    headers = carrying(match.tokens["referee"]) | {"Idempotency-Key": "used"}
    red, blue = ({"role": "captain", "seat": team} for team in ("red", "blue"))
    for path, fields in (("pause", {}), *[("people/link", red)] * 2, ("people/link", blue), *[("safety/look", {})] * 2):
        ok(server.http.post(f"/games/{match.id}/desk/{path}", data=fields, headers=headers))
    logged = [line["action"] for line in match.request("GET", "/log", "referee").json()]
    assert logged[:5] == ["looked", "looked", "link_shown", "link_shown", "paused"]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_hidden_from_scripts_and_other_sites_and_secure_under_https(tmp_path, clock, scheme):
    with another_server(tmp_path, clock, trusted_proxies="127.0.0.1") as server:
        match, proxied = Match(server), {"X-Forwarded-Proto": scheme}
        answers = [join(server, token, **proxied) for token in (ORGANISER_KEY, *match.tokens.values())]
        answers += [server.http.get(path, headers=proxied) for path in ("/language/cs", f"/duel?game={match.id}")]
    cookies = [cookie for answer in answers for cookie in answer.headers.get_list("set-cookie")]
    assert {"organiser", "pass", "duellist"} <= {cookie.partition("=")[0] for cookie in cookies}
    for cookie in cookies:
        flags = {flag.lower() for flag in cookie.split("; ")[1:]}
        assert {"httponly", "samesite=lax"} <= flags and ("secure" in flags) == (scheme == "https"), cookie
    paths = {re.search("Path=([^;]+)", cookie)[1] for cookie in cookies if cookie.startswith("pass=")}
    assert paths == {f"/games/{match.id}/{screen}" for screen in ("desk", "teams/red", "teams/blue", "player")}


def test_every_team_and_every_duellist_can_join_by_code_from_one_address(server):
    table = Player(server).open(seats=4)
    tables_code = re.search(r"\b[2-9A-Z]{4}-[2-9A-Z]{4}\b", table.sees())[0]
    for code in [tables_code] * (WRONG_GUESSES + 1) + codes_of(Match(server, teams=COLOURS)) * 2:
        assert join(server, typed_codes.display(typed_codes.normalise(code)).lower()).status_code == 303


def test_guessing_is_braked_but_locks_out_nobody_who_has_joined_or_holds_a_link(server, match, clock):
    captain, page = match.screen("red")
    code = codes_of(match)[0]
    with ThreadPoolExecutor(6) as pool:
        guesses = list(pool.map(lambda number: join(server, f"AAAA{number:04}").status_code, range(3 * WRONG_GUESSES)))
    assert sorted(guesses) == [401] * WRONG_GUESSES + [429] * 2 * WRONG_GUESSES
    assert join(server, code).status_code == 303

    guess_wrongly(server, ALLOWANCE)
    for way_round in ({}, {"X-Forwarded-For": "192.0.2.1"}):
        assert join(server, code, **way_round).json()["code"] == "codes_suspended"
    assert server.http.post("/duel/join", data={"code": code}).status_code == 429
    assert join(server, code + "-" * 20).status_code == 429

    assert captain.get(page).status_code == 200
    match.place("red", soldier="a")
    assert [join(server, token).status_code for token in (match.tokens["blue"], ORGANISER_KEY)] == [303, 303]
    clock.advance(WINDOW_SECONDS + 1)
    assert join(server, code).status_code == 303
