"""The public story of a game. Until the game is over it holds only what the big map has shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.models.game import Game
from app.models.play import Publication
from app.rules.fight import Fight
from app.rules.house_rules import Event
from app.services.core.backend import Backend
from app.services.core.games import read_game
from app.services.desk.ceremony import hidden_scores
from app.services.views.awards import Award, awards
from app.services.views.public import Capture, PublicView, public_view
from app.store.games import publications


@dataclass(frozen=True, slots=True)
class Chapter:
    """One round, with the map and the scores as the next one found them: referees' corrections included."""

    round: int
    event: Event | None
    fought_at: float
    owners: Mapping[str, str]
    cut_off: tuple[str, ...]
    closed: tuple[str, ...]
    captures: tuple[Capture, ...]
    # None while they are hidden.
    scores: Mapping[str, int] | None
    fights: tuple[Fight, ...] | None
    is_corrected: bool


@dataclass(frozen=True, slots=True)
class ChronicleView:
    public: PublicView
    chapters: tuple[Chapter, ...]
    awards: tuple[Award, ...]


def read_chronicle(backend: Backend, game_id: str) -> ChronicleView:
    game = read_game(backend, game_id)
    with backend.database.reading() as connection:
        # A round that was published since the game was read waits for the next visit.
        played = [each for each in publications(connection, game_id) if each.result.round < game.round]
    chapters = tuple(_chapter(game, each, played[index + 1 :]) for index, each in enumerate(played))
    honours = awards(game, played, [each.owners for each in chapters]) if game.is_finished else ()
    return ChronicleView(public_view(game, backend.now()), chapters, honours)


def _chapter(game: Game, publication: Publication, later: Sequence[Publication]) -> Chapter:
    result, options = publication.result, game.setup.options
    state, closed = result.after, publication.closed
    if later:
        state, closed = later[0].before, later[0].closed
    elif state.round == game.round:
        state, closed = game.state, game.play.closed
    is_hidden = bool(hidden_scores(game)) and result.round >= (options.hide_scores_from or 0)
    largest_first = sorted(result.fights, key=lambda fight: (-len(fight.squads), -fight.squads[0].total))
    return Chapter(
        round=result.round,
        event=result.event,
        fought_at=publication.fought_at,
        owners=state.owners,
        cut_off=tuple(sorted(game.town.board.with_closed(closed).cut_off(state.owners))),
        closed=tuple(sorted(closed)),
        captures=tuple(Capture(each.street, each.captor, each.owner_before) for each in result.fights if each.captor),
        scores=None if is_hidden else state.scores,
        fights=tuple(largest_first) if game.is_finished or options.fights_on_projector else None,
        is_corrected=state.owners != result.after.owners or (not is_hidden and state.scores != result.after.scores),
    )
