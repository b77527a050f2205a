"""What teaching stores: the slide that is being shown, and who has done the quiz."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.models.game import Game
from app.models.play import Cue
from app.refusals import NotFoundError
from app.services.access.permissions import OFFICIALS, PLAYERS, only
from app.services.core.games import Call, Decision, change_game, read_game
from app.services.core.write_path import Change
from app.services.teaching.lesson import lesson_of
from app.services.teaching.slides import slides_of

# Called for like a slide, it ends the briefing.
BIG_MAP = "map"


@dataclass(frozen=True, slots=True)
class QuizTally:
    team: str
    done: int
    players: int


@only(OFFICIALS)
def show_slide(call: Call, key: str) -> Game:
    """The same slide again plays it again."""
    slides = slides_of(lesson_of(call.backend, read_game(call.backend, call.game_id)))
    if key not in (BIG_MAP, *(slide.key for slide in slides)):
        raise NotFoundError("no_such_entry")

    def decide(game: Game, _now: float) -> Decision:
        cue = Cue("" if key == BIG_MAP else key, game.play.cue.turn + 1)
        return Change(game.with_play(replace(game.play, cue=cue)), "slide_shown")

    return change_game(call, decide)


@only(PLAYERS)
def finish_quiz(call: Call) -> Game:
    """Stores that the child has done it, once, and neither its answers nor its score."""

    def decide(game: Game, _now: float) -> Decision:
        if call.actor.seat in game.play.quizzed:
            return None
        play = replace(game.play, quizzed=game.play.quizzed | {call.actor.seat})
        return Change(game.with_play(play), "quiz_done")

    return change_game(call, decide)


def quiz_tallies(game: Game, quizzed: Iterable[str]) -> tuple[QuizTally, ...]:
    """`quizzed` comes apart, since it goes on growing while the real game is put aside for a rehearsal."""
    done = set(map(game.current_id, quizzed))
    people = {team.id: {player.id for player in team.players_in(game.round)} for team in game.teams if not team.is_bot}
    return tuple(QuizTally(team, len(players & done), len(players)) for team, players in people.items())
