"""What the referee who leads the ceremony knows: every place, and which of them the public has seen."""

from dataclasses import dataclass

from app.models.game import Game
from app.services.desk.ceremony import hidden_scores
from app.services.views.public import PublicView, TeamView, public_view


@dataclass(frozen=True, slots=True)
class CeremonyView:
    # With the hidden scores.
    game: PublicView
    hidden: frozenset[str]
    hide_scores_from: int | None
    next_step: int

    @property
    def coming(self) -> list[TeamView]:
        """The teams that the next tap reveals."""
        waiting = [team for team in self.game.standings if team.id in self.hidden]
        return [team for team in waiting if team.place == waiting[-1].place]


def ceremony_view(game: Game, now: float) -> CeremonyView:
    since = game.setup.options.hide_scores_from
    return CeremonyView(
        game=public_view(game, now, with_hidden_scores=True),
        hidden=hidden_scores(game),
        hide_scores_from=since and min(since, game.rules.rounds),
        next_step=game.play.revealed + 1,
    )
