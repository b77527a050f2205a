"""What the big map needs beyond the public view to stage a publication and the ceremony. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.models.game import Game
from app.rules.clock import Phase
from app.rules.fight import Fight
from app.services.round.witness.accounts import squads_reported
from app.services.views.audience.scoring import Finish, finish_of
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
    # The map from which the latest publication is revealed; None once the next fight or the ceremony has begun.
    before: Land | None = None
    # The latest publication's, if the game shows them.
    fights: tuple[Fight, ...] = ()
    # Not out of how many, which would tell of the plans.
    squads_reported: int = 0
    # Counts the slides that a speaker has called for. It is 0 outside a briefing, and once the game has begun.
    briefing_turn: int = 0

    @property
    def finish(self) -> Finish | None:
        return finish_of(self.public)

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
    began_at = last.published_at if last else game.clock.starts_at
    plain = ShowView(public, game.clock.round_seconds, began_at, squads_reported=squads_reported(game))
    if public.phase is Phase.WAITING and game.play.cue.slide:
        return replace(plain, briefing_turn=game.play.cue.turn)
    if last is None or public.is_fought or game.play.revealed:
        return plain
    # A reveal leads to the true map. A street that a referee has corrected is shown so from its first moment.
    owners, published = game.state.owners, last.result.after.owners
    corrected = {street for street in {*owners, *published} if owners.get(street) != published.get(street)}
    before = {street: team for street, team in last.before.owners.items() if street not in corrected}
    before |= {street: team for street, team in owners.items() if street in corrected}
    fights = last.result.fights if game.setup.options.fights_on_projector else ()
    return replace(
        plain,
        before=Land(before, game.board.cut_off(before)),
        fights=tuple(fight for fight in fights if fight.street not in corrected),
    )
