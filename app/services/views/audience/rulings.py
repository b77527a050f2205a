"""What the referees changed about a round, as the public may know it: the net effect, with no reason and no name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.models.game import Game
from app.models.play import Publication
from app.rules.state import State
from app.services.views.audience.scoring import round_points


@dataclass(frozen=True, slots=True)
class Rulings:
    # Each street that ended with another owner than its fight gave it, or with none.
    owners: Mapping[str, str | None] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    closed: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()


def rulings_on(game: Game, publication: Publication, after: State, closed: frozenset[str]) -> Rulings:
    """`after` and `closed` are what the next round began with. What was undone meanwhile is not told.

    The first round also gets what was ruled before its fight, since no round comes before it.
    """
    result, is_first = publication.result, publication.result.round == 1
    taken = {fight.street: fight.captor for fight in result.fights if fight.captor}
    judged = taken if is_first else result.after.owners
    were_closed = frozenset() if is_first else publication.closed
    scores, earned = {} if is_first else publication.before.scores, round_points(game, publication)
    streets = sorted({*judged, *after.owners} - closed)
    return Rulings(
        owners={each: after.owners.get(each) for each in streets if after.owners.get(each) != judged.get(each)},
        points={team: extra for team in earned if (extra := after.scores[team] - scores.get(team, 0) - earned[team])},
        closed=tuple(sorted(closed - were_closed)),
        opened=tuple(sorted(were_closed - closed)),
    )
