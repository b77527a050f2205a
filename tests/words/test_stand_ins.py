import re

import pytest

from app.words.stand_ins import stand_in_number
from tests.support.access_rules import role_for
from tests.support.worlds import World, finished, fought, waiting


@pytest.mark.parametrize(("name", "number"), [("Player 3", 3), ("Hráč 12", 12), ("Player 007", None), ("Rys 2", None)])
def test_a_stand_in_is_known_in_any_language_and_a_nickname_is_left_alone(name, number):
    assert stand_in_number(name) == number


@pytest.mark.parametrize("scene", [waiting, fought, finished])
def test_no_czech_page_or_printout_says_player(server, scene):
    players = [f"Player {number}" for number in range(1, 9)]
    world = World(server, scene, rosters=[{"id": team, "name": team, "players": players} for team in ("red", "blue")])
    named = set()
    for ask in world.pages():
        # An export is the game as it is stored.
        if not ask.route.path.endswith("/export"):
            headers = world.headers(role_for(ask.route))
            text = ask.send(server.http, headers | {"Cookie": headers.get("Cookie", "").replace("=en;", "=cs;")}).text
            assert not re.search(r"Player\s\d", text), ask.url
            named |= {ask.route.path.removeprefix("/games/{game_id}")} if "Hráč 1" in text else set()
    assert "/teams/{team_id}" in named
    assert any(path.startswith("/desk") for path in named)
