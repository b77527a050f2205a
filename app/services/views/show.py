"""What the big map needs beyond the public view to stage a publication and the ceremony. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.game import Game
from app.rules.fight import Fight
from app.services.views.public import PublicView, TeamView, public_view


@dataclass(frozen=True, slots=True)
class Land:
    owners: Mapping[str, str]
    cut_off: frozenset[str]


@dataclass(frozen=True, slots=True)
class ShowView:
    public: PublicView
    round_seconds: int
    # The latest publication, or else the start.
    round_began_at: float | None
    # The map from which the latest publication is revealed; None once anything else has happened.
    before: Land | None
    # The latest publication's, if the game shows them.
    fights: tuple[Fight, ...]

    @property
    def hides_scores(self) -> bool:
        return any(team.score is None for team in self.public.teams.values())

    @property
    def honoured(self) -> list[TeamView]:
        """The teams in the best place that is known so far."""
        known = [team for team in self.public.standings if team.place]
        return [team for team in known if team.place == known[0].place]


def show_view(game: Game, now: float) -> ShowView:
    public, last = public_view(game, now), game.last
    shows_fights = game.setup.options.fights_on_projector and not public.is_fought
    return ShowView(
        public=public,
        round_seconds=game.clock.round_seconds,
        round_began_at=last.published_at if last else game.clock.starts_at,
        before=None if public.is_fought else _land_before(game),
        fights=last.result.fights if last and shows_fights else (),
    )


def _land_before(game: Game) -> Land | None:
    """A reveal must end on the true state, so a correction or the ceremony cuts it short."""
    last, state = game.last, game.state
    if last is None or game.play.revealed:
        return None
    if (state.owners, state.scores, game.play.closed) != (
        last.result.after.owners,
        last.result.after.scores,
        last.closed,
    ):
        return None
    return Land(last.before.owners, game.board.cut_off(last.before.owners))
