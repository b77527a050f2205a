"""What the organiser may know: every game, and each one's people and links. Not the placements."""

from dataclasses import dataclass

from app.models.access import Access
from app.models.game import Game
from app.models.setup import Team
from app.services.backend import Backend
from app.services.views.public import PublicView, public_view
from app.store import games


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    name: str
    teams: tuple[Team, ...]
    published: int
    rounds: int
    starts_at: float | None
    time_zone: str
    is_started: bool
    is_finished: bool


@dataclass(frozen=True, slots=True)
class OrganiserView:
    public: PublicView
    teams: tuple[Team, ...]
    accesses: tuple[Access, ...]


def list_games(backend: Backend, owner: str) -> list[ListedGame]:
    with backend.database.reading() as connection:
        stored = games.newest_first(connection, owner)
    return [
        ListedGame(
            id=game_id,
            name=setup.name,
            teams=setup.teams,
            published=play.state.round - 1,
            rounds=setup.rules.rounds,
            starts_at=play.clock.starts_at,
            time_zone=setup.options.time_zone,
            is_started=play.clock.starts_at is not None and play.clock.starts_at <= backend.now(),
            is_finished=play.state.round > setup.rules.rounds,
        )
        for game_id, setup, play in stored
    ]


def organiser_view(game: Game, now: float) -> OrganiserView:
    return OrganiserView(public_view(game, now), game.teams, game.accesses)
