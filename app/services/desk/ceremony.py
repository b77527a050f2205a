"""After a game with hidden scores, a referee reveals the places from the last to the first."""

from dataclasses import replace

from app.models.game import Game
from app.refusals import ConflictError
from app.rules.scoring import places
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change


def hidden_scores(game: Game) -> frozenset[str]:
    """The teams whose points the public may not know yet."""
    since = game.setup.options.hide_scores_from
    if since is None or game.round <= since:
        return frozenset()
    ranking = places(game.state.scores)
    revealed = sorted(set(ranking.values()), reverse=True)[: game.play.revealed if game.is_finished else 0]
    return frozenset(team for team, place in ranking.items() if place not in revealed)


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
        if not hidden_scores(game):
            raise ConflictError("nothing_to_reveal")
        if step != game.play.revealed + 1:
            raise ConflictError("wrong_ceremony_step", step=step, next=game.play.revealed + 1)
        details = {"place": place_of_each_step(game)[step - 1]}
        return Change(game.with_play(replace(game.play, revealed=step)), "place_revealed", details)

    return change_game(call, decide)
