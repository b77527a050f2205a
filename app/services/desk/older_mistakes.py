"""What an older mistake would have changed. Nothing is replayed for real: teams have acted on the published map."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from app.models.game import Game
from app.models.play import Publication
from app.refusals import NotFoundError
from app.rules.comparison import Difference, differences
from app.rules.placement import Placement
from app.rules.resolve import resolve
from app.rules.state import State
from app.services.core.backend import Backend
from app.services.core.standing import reverted, with_waiting_corrections
from app.services.round.sheet_changes import require_well_formed
from app.store import games


@dataclass(frozen=True, slots=True)
class Gap:
    """From what was published to what would have been."""

    differences: tuple[Difference, ...]
    points: dict[str, int]


@dataclass(frozen=True, slots=True)
class Hindsight:
    then: Gap
    # Had everybody stood in the later rounds where they did.
    today: Gap
    # What a correction of points names as mended. Points given under that name are not offered again.
    mistake: str = ""
    is_partly_mended: bool = False


def publications_from(backend: Backend, game: Game, round_number: int) -> list[Publication]:
    if not 1 <= round_number < game.round:
        raise NotFoundError("round_not_published", round=round_number)
    with backend.database.reading() as connection:
        found = games.publications(connection, game.id, since=round_number)
    if not found:
        raise NotFoundError("round_not_published", round=round_number)
    return found


def what_if(backend: Backend, game: Game, round_number: int, team_id: str, lines: Sequence[Placement]) -> Hindsight:
    """Had the team really stood like this in a published round."""
    first, *later = publications_from(backend, game, round_number)
    require_well_formed(game, team_id, lines, round_number)
    amended = [*(line for line in first.placements if line.team != team_id), *lines]
    was, would_be = (_played(game, first, first.before, each) for each in (first.placements, amended))
    mistake, today = f"{round_number}/{team_id}", _carried(game, was, later)
    made_up = _made_up_for(game, mistake)
    today = replace(today, scores={team: score + made_up[team] for team, score in today.scores.items()})
    return Hindsight(_gap(was, would_be), _gap(today, _carried(game, would_be, later)), mistake, any(made_up.values()))


def _made_up_for(game: Game, mistake: str) -> Counter[str | None]:
    undone = reverted(game)
    points: Counter[str | None] = Counter()
    for number, each in enumerate(game.play.corrections, 1):
        if each.mends == mistake and number not in undone:
            points[each.team] += each.points
    return points


def _played(game: Game, record: Publication, state: State, placements: Iterable[Placement]) -> State:
    return resolve(game.town.board.with_closed(record.closed), game.full_rules, state, placements).after


def _carried(game: Game, state: State, later: list[Publication]) -> State:
    for record in later:
        state = _played(game, record, _corrected(game, state, record.closed), record.placements)
    return _corrected(game, state, game.play.closed)


def _corrected(game: Game, state: State, closed: frozenset[str]) -> State:
    return with_waiting_corrections(game.with_play(replace(game.play, state=state, closed=closed))).state


def _gap(was: State, would_be: State) -> Gap:
    points = {team: would_be.scores[team] - score for team, score in was.scores.items()}
    return Gap(differences(was, would_be), {team: extra for team, extra in points.items() if extra})
