"""What the big map, the chronicle and the results must agree on: a round's points, and whether there is a winner."""

from enum import StrEnum

from app.models.game import Game
from app.models.play import Publication
from app.rules.clock import Phase
from app.services.core.standing import top_ups
from app.services.views.public import PublicView


class Finish(StrEnum):
    VICTORY = "victory"
    # Every team has the same points.
    DRAW = "draw"
    # No team has a point to its name, as when a game ends before its first round.
    SCORELESS = "scoreless"


def finish_of(game: PublicView) -> Finish | None:
    """None until the first place is public."""
    best = [team for team in game.teams.values() if team.place == 1]
    if game.phase is not Phase.FINISHED or not best:
        return None
    if (best[0].score or 0) <= 0:
        return Finish.SCORELESS
    return Finish.DRAW if len(best) == len(game.teams) else Finish.VICTORY


def round_points(game: Game, publication: Publication) -> dict[str, int]:
    """What each team earned by its streets. An early end's top-up belongs to the last round, and is no correction."""
    points = dict(publication.result.points)
    if publication.result.round == game.round - 1:
        extra = {each.team: each.points for each in top_ups(game).values()}
        return {team: earned + extra.get(team, 0) for team, earned in points.items()}
    return points
