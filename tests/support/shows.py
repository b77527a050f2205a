"""Games for the big map, the ceremony and the chronicle."""

from dataclasses import replace
from math import ceil
from random import Random

from playwright.sync_api import expect

from app.models.access import Actor, Role
from app.rules.bots import plan_round
from app.services.core.games import Call, change_game, read_game
from app.services.core.write_path import Change
from tests.support.devices import LAPTOP
from tests.support.games import Match, ok


def as_referee(match):
    return Call(match.server.backend, match.id, Actor(Role.REFEREE, "1"), match.server.clock())


def alter(match, change):
    change_game(as_referee(match), lambda game, _: Change(change(game), "created"))


def with_options(match, **options):
    alter(match, lambda game: replace(game, setup=replace(game.setup, options=replace(game.setup.options, **options))))
    return match


def correct(match, **state):
    """Sets owners or scores between rounds, as a referee's correction does."""
    alter(match, lambda game: game.with_play(replace(game.play, state=replace(game.state, **state))))


def hidden_ending(server):
    """A finished game that awaits its ceremony: green 7, red and blue 4, yellow 0."""
    match = Match(server, teams=("red", "blue", "green", "yellow"), rules={"rounds": 2})
    with_options(match, hide_scores_from=2)
    match.play(red={"soldier": "a"}, blue={"soldier": "b"}, green={"soldier": "c"})
    match.play(green={"mole": "f"})
    return match


def place_like_bots(match, seed=1):
    """Fills the open round with sensible placements, the same ones every time."""
    game = read_game(match.server.backend, match.id)
    for team in game.teams:
        players = [player.id for player in team.players]
        plan = plan_round(
            game.reach(team.id), players, team.deck_in(game.round), Random(f"{seed} {game.round} {team.id}")
        )
        ok(match.put(team.id, [{"player": each.player, "card": each.card, "street": each.street} for each in plan]))


def play_like_bots(match, rounds, seed=1):
    for _ in range(rounds):
        place_like_bots(match, seed)
        match.play()


class Screen:
    """The big map in a browser whose stopwatch stands still, so that a test can look at any moment of the show."""

    def __init__(self, devices, match, device=LAPTOP, *, motion=True, script="", **options):
        self.clock = match.server.clock
        if self.clock.running:
            self.clock.set(ceil(self.clock()))
            self.clock.running = False
        self.page = devices.open(
            f"{match.server.phone_url}/games/{match.id}/map",
            device,
            script=f"performance.now = () => 0; {script}",
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        self.go_to(self.clock())

    def go_to(self, moment):
        self.clock.set(moment)
        self.page.evaluate(_CATCH_UP, moment)

    def shows(self, scene):
        expect(self.page.locator(".theatre")).to_have_attribute("data-scene", scene)

    def scores(self):
        """From the top of the screen down."""
        return self.page.evaluate(_SCORES)


_CATCH_UP = """async (moment) => {
  const clock = await import("/static/js/clock.js");
  while (Math.abs(clock.now() - moment) > 0.001) {
    await clock.sync();
    await new Promise((done) => setTimeout(done, 5));
  }
  await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 110));
}"""
_SCORES = """() => [...document.querySelectorAll(".scoreboard li")]
  .sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top)
  .map((row) => `${row.id.replace("score-", "")} ${row.querySelector(".score").textContent}`)"""
