"""After a game with hidden scores, a referee reveals the places from the last to the first."""

from dataclasses import replace

from app.models.game import Game
from app.models.play import Play
from app.refusals import ConflictError
from app.rules.scoring import places
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change


def hidden_scores(game: Game) -> frozenset[str]:
    """The teams whose points the public may not know yet."""
    since = game.setup.options.hide_scores_from
    # A game that is cut short keeps its ceremony.
    if since is None or game.round <= min(since, game.rules.rounds):
        return frozenset()
    return frozenset(game.state.scores) - game.play.revealed_teams


def without_ceremony(play: Play) -> Play:
    """For a game that goes on after all."""
    return replace(play, revealed=0, revealed_teams=frozenset())


def place_of_each_step(game: Game) -> list[int]:
    """Last place first. Teams that share a place are revealed in one step."""
    return sorted(set(places(game.state.scores).values()), reverse=True)


@only(OFFICIALS)
def reveal_place(call: Call, step: int) -> Game:
    """Steps count from 1. One that was already taken does nothing, so a double tap or two referees reveal one place."""

    def decide(game: Game, _now: float) -> Decision:
        if not game.is_finished:
            raise ConflictError("ceremony_too_early")
        if 1 <= step <= game.play.revealed:
            return None
        if not (hidden := hidden_scores(game)):
            raise ConflictError("nothing_to_reveal")
        if step != game.play.revealed + 1:
            raise ConflictError("wrong_ceremony_step", step=step, next=game.play.revealed + 1)
        ranking = places(game.state.scores)
        place = max(ranking[team] for team in hidden)
        shown = game.play.revealed_teams | {team for team in hidden if ranking[team] == place}
        play = replace(game.play, revealed=step, revealed_teams=shown)
        return Change(game.with_play(play), "place_revealed", {"place": place})

    return change_game(call, decide)
