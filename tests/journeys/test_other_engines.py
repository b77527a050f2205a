"""One round in Firefox and in WebKit. One window is in turn the captain's, a player's and the projector."""

import pytest

from app.services.core.games import read_game
from tests.support.engines import firefox, webkit
from tests.support.servers import FakeClock


@pytest.fixture
def clock():
    return FakeClock(running=True)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_joining_planning_a_sighting_and_the_projector(server, match, tmp_path, engine):
    game = read_game(server.backend, match.id)
    code = next(access.code for access in game.links if access.token == match.tokens["red"])
    (tmp_path / "browser").mkdir()
    with engine(tmp_path / "browser") as window:
        # As from an app's built-in browser: the page's address, without its cookie.
        window.open(f"{server.url}/games/{match.id}/teams/red")
        window.type("#join [name=token]", code)
        window.click("#join button")
        window.wait_for("[data-usable]")
        window.note_errors()
        window.click('.person[data-card="soldier"]')
        window.click('.person[data-card="commander"]')
        window.click("#list-switch")
        window.click('[data-choice="a"]')
        window.click("#send")
        window.wait_for('#dispatch[data-state="received"]')
        assert window.run("return getComputedStyle(document.querySelector('.terrain')).position") == "sticky"
        window.assert_sound("captain")

        match.place("blue", soldier="a")
        window.open(f"{server.url}/p#{match.tokens['red/1']}")
        window.wait_for('[data-usable] #orders[data-street="a"]')
        window.note_errors()
        match.fight()
        window.click("#all-here")
        window.click('[name=seen][value="blue/1"]')
        window.click("#send")
        window.wait_for("#counted [data-outcome=captured]")
        assert read_game(server.backend, match.id).sheet("red").confirmed == {"red/1", "red/3"}
        window.assert_sound("player")

        window.open(f"{server.url}/games/{match.id}/map", 1280, 720)
        window.wait_for(".theatre[data-scene]")
        window.note_errors()
        match.publish()
        window.wait_for('.map [data-street="a"][data-owner="red"]')
        assert window.run("return document.querySelector('.theatre').offsetHeight - innerHeight") == 0
        window.assert_sound("projector")
