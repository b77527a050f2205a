"""The public story of a game. Until the game is over it holds only what the big map has shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.models.game import Game
from app.models.play import Publication
from app.rules.clock import Phase
from app.rules.fight import Fight
from app.services.core.backend import Backend
from app.services.core.games import read_game
from app.services.desk.ceremony import hidden_scores
from app.services.views.audience.awards import Award, awards
from app.services.views.audience.rulings import Rulings, rulings_on
from app.services.views.audience.scoring import Finish, finish_of
from app.services.views.public import Capture, PublicView, public_view
from app.store.games import GameShelf, publications


@dataclass(frozen=True, slots=True)
class Chapter:
    """One round, with the map and the scores as the next one found them: referees' corrections included."""

    round: int
    event: str | None
    fought_at: float
    owners: Mapping[str, str]
    cut_off: tuple[str, ...]
    closed: tuple[str, ...]
    # Only those that the referees let stand.
    captures: tuple[Capture, ...]
    # None while they are hidden.
    scores: Mapping[str, int] | None
    fights: tuple[Fight, ...] | None
    is_corrected: bool
    rulings: Rulings = field(default_factory=Rulings)


@dataclass(frozen=True, slots=True)
class ChronicleView:
    public: PublicView
    chapters: tuple[Chapter, ...]
    awards: tuple[Award, ...]

    @property
    def finish(self) -> Finish | None:
        return finish_of(self.public)

    @property
    def is_finished(self) -> bool:
        return self.public.phase is Phase.FINISHED

    @property
    def hides_scores(self) -> bool:
        return any(team.score is None for team in self.public.teams.values())


def read_chronicle(backend: Backend, game_id: str) -> ChronicleView:
    # Seals a round that is due.
    read_game(backend, game_id)
    with backend.database.reading() as connection:
        # From one snapshot, or a round that is taken back between two reads would be told with the wrong map.
        game = backend.one(GameShelf).load(connection, game_id).at(backend.now())
        played = publications(connection, game_id)
    chapters = tuple(_chapter(game, each, played[index + 1 :]) for index, each in enumerate(played))
    honours = awards(game, played, [each.owners for each in chapters]) if game.is_finished else ()
    return ChronicleView(public_view(game, backend.now()), chapters, honours)


def _chapter(game: Game, publication: Publication, later: Sequence[Publication]) -> Chapter:
    result, options = publication.result, game.setup.options
    state, closed = (later[0].before, later[0].closed) if later else (game.state, game.play.closed)
    is_hidden = bool(hidden_scores(game)) and (not later or result.round >= (options.hide_scores_from or 0))
    rulings = rulings_on(game, publication, state, closed)
    if is_hidden:
        rulings = replace(rulings, points={})
    largest_first = sorted(result.fights, key=lambda fight: (-len(fight.squads), -fight.squads[0].total))
    return Chapter(
        round=result.round,
        event=result.event,
        fought_at=publication.fought_at,
        owners=state.owners,
        cut_off=tuple(sorted(game.town.board.with_closed(closed).cut_off(state.owners))),
        closed=tuple(sorted(closed)),
        captures=tuple(
            Capture(each.street, each.captor, each.owner_before)
            for each in result.fights
            if each.captor and each.street not in rulings.owners
        ),
        scores=None if is_hidden else state.scores,
        fights=tuple(largest_first) if game.is_finished or options.fights_on_projector else None,
        is_corrected=rulings != Rulings(),
        rulings=rulings,
    )
