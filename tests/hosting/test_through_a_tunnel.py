"""Four teams play a whole game from the streets, and halfway the tunnel dies and comes back at another address."""

from collections import defaultdict
from copy import copy
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from app.maps.board_file import demo_board
from app.rules.house_rules import Rules
from app.rules.resolve import resolve
from app.services.access import typed_codes
from app.services.core.games import read_game
from app.services.network.tunnel import Stage
from benchmarks.rig.matches import TEAMS, as_json, bot_rounds
from tests.support.devices import LAPTOP, PHONE, overflows_sideways, snap
from tests.support.games import Match, ok
from tests.support.runners import answer
from tests.support.servers import eventually
from tests.support.tunnels import through, tunnelling

RESTART_IN_ROUND = 6


def join_by_code(origin, code):
    phone = through(origin)
    page = phone.post("/join", data={"token": code}, headers={"Origin": origin}).headers["location"]
    return SimpleNamespace(http=phone, page=page)


def type_code(page, origin, code):
    page.goto(f"{origin}/join")
    page.fill("[name=token]", typed_codes.display(code))
    page.press("[name=token]", "Enter")
    page.wait_for_url("**/player")


def test_a_game_runs_to_its_end_through_a_tunnel_that_restarts(server, devices, tmp_path, monkeypatch):
    rules, board = Rules(), demo_board()
    game, answered_in = bot_rounds(rules), []
    match = Match(server, teams=TEAMS[:4], map=board.model_dump(mode="json"))
    stored = read_game(server.backend, match.id)
    by_token = {each.token: each.code for each in (*stored.accesses, *stored.passes)}
    codes = {role: by_token[token] for role, token in match.tokens.items() if role != "referee"}
    assert len(codes) == 36
    # The referee stays on the laptop's Wi-Fi.
    street_match = copy(match)

    with tunnelling(server, tmp_path / "edge", monkeypatch) as laptop:
        origin = laptop.switch_on()
        phones = {role: join_by_code(origin, code) for role, code in codes.items()}
        street_match.server = SimpleNamespace(http=through(origin))
        child = devices.open("about:blank", PHONE, locale="cs-CZ", ignore_https_errors=True)
        type_code(child, origin, codes["red/1"])

        for state, plans in game:
            for team, plan in plans.items():
                ok(street_match.put(team, as_json(plan), round=state.round))
            if state.round == RESTART_IN_ROUND:
                assert laptop.stand_in.counts["streams"] <= 2, "a page stops asking for what the tunnel cannot carry"
                desk = devices.join(match, "referee", locale="cs-CZ")
                laptop.stand_in.crash()
                eventually(lambda: len(laptop.stand_in.runs) == 2, 30)
                with pytest.raises(httpx.TransportError):
                    phones["red"].http.get("/health")
                old, origin = origin, laptop.reach(Stage.UP)
                assert origin != old
                expect(desk.locator("[data-tunnel=moved] input")).to_have_value(f"{origin}/join")
                snap(desk, "tunnel-desk")
                assert not overflows_sideways(desk)
                projector = devices.open(f"{server.url}/games/{match.id}/map", LAPTOP, locale="cs-CZ")
                expect(projector.locator(".address")).to_have_text(f"{origin.removeprefix('https://')}/join")
                snap(projector, "tunnel-projector")
                desk.close(), projector.close()
                phones = {role: join_by_code(origin, code) for role, code in codes.items()}
                street_match.server = SimpleNamespace(http=through(origin))
                type_code(child, origin, codes["red/1"])

            standing = defaultdict(list)
            for line in (line for plan in plans.values() for line in plan):
                standing[line.street].append(line.player)
            match.fight()
            for street, players in standing.items():
                for player in {player.partition("/")[0]: player for player in players}.values():
                    if "red/1" in players and player.startswith("red/") and state.round in (1, RESTART_IN_ROUND):
                        answer(child, *(each for each in players if not each.startswith("red/")))
                        eventually(lambda: "red/1" in read_game(server.backend, match.id).sheet("red").confirmed, 30)
                        answered_in.append(state.round)
                    else:
                        ok(street_match.post(f"/rounds/{state.round}/sightings", player, street=street, seen=players))
            assert match.state("referee")["conflicts"] == []
            match.publish()
            for phone in phones.values() if state.round in (1, RESTART_IN_ROUND) else ():
                assert f'data-round="{state.round + 1}"' in ok(phone.http.get(f"{phone.page}?live=view")).text

        last, plans = game[-1]
        expected = resolve(board.board, rules, last, [line for plan in plans.values() for line in plan]).after
        final = street_match.state()
        assert (final["phase"], final["scores"]) == ("finished", dict(expected.scores))
        expect(child.locator("[data-state=still]")).to_be_attached()
        assert (answered_in, laptop.stand_in.counts["refused"]) == ([1, RESTART_IN_ROUND], 0)
