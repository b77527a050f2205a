"""Games for the big map, the ceremony and the chronicle."""

from dataclasses import replace

from app.models.access import ORGANISER
from app.services.games import Call, change_game
from app.services.write_path import Change
from tests.support.games import Match


def _alter(match, change):
    backend = match.server.backend
    change_game(Call(backend, match.id, ORGANISER, backend.now()), lambda game, _: Change(change(game), "created"))


def with_options(match, **options):
    _alter(match, lambda game: replace(game, setup=replace(game.setup, options=replace(game.setup.options, **options))))
    return match


def correct(match, **state):
    """Sets owners or scores between rounds, as a referee's correction does."""
    _alter(match, lambda game: game.with_play(replace(game.play, state=replace(game.state, **state))))


def hidden_ending(server):
    """A finished game that awaits its ceremony: green 7, red and blue 4, yellow 0."""
    match = Match(server, teams=("red", "blue", "green", "yellow"), rules={"rounds": 2})
    with_options(match, hide_scores_from=2)
    match.play(red={"soldier": "a"}, blue={"soldier": "b"}, green={"soldier": "c"})
    match.play(green={"mole": "f"})
    return match
