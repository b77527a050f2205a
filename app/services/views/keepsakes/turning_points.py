"""Where a finished game turned. They are read from the chronicle's chapters, so they tell no hidden score."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from app.services.views.audience.chronicle import Chapter

MOST_LEADS = 3
# A single street is no turning point.
FEWEST_STREETS = 2


class Turn(StrEnum):
    SWING = "swing"
    CUT_OFF = "cut_off"
    RELIEF = "relief"
    LOW_POINT = "low_point"
    LEAD = "lead"
    LEAD_FOR_GOOD = "lead_for_good"


@dataclass(frozen=True, slots=True)
class TurningPoint:
    turn: Turn
    round: int
    team: str
    # The streets concerned, or the points by which the team led or trailed.
    size: int
    streets: tuple[str, ...] = ()


def turning_points(chapters: Sequence[Chapter]) -> list[TurningPoint]:
    """In the order of the game. Of equal ones the earliest is told."""
    scores = {each.round: each.scores for each in chapters if each.scores is not None}
    winner = _leader(scores[len(chapters)]) if scores and len(scores) == len(chapters) else None
    contests = (_swings(chapters), _cut_offs(chapters), _reliefs(chapters), _low_points(scores, winner))
    greatest = [max(each, key=lambda point: point.size, default=None) for each in contests]
    found = [each for each in greatest if each and each.size >= FEWEST_STREETS] + _leads(scores, winner)[-MOST_LEADS:]
    return sorted(found, key=lambda point: point.round)


def _leader(scores: Mapping[str, int]) -> str | None:
    best = [team for team, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 and scores[best[0]] > 0 else None


def _leads(scores: Mapping[int, Mapping[str, int]], winner: str | None) -> list[TurningPoint]:
    """Each time that another team comes to lead alone, and the round from which the winner always did."""
    leaders = {number: _leader(each) for number, each in scores.items()}
    settled = max((number for number, team in leaders.items() if team != winner), default=0) + 1 if winner else None
    found: list[TurningPoint] = []
    for number, team in leaders.items():
        if team and (number == settled or not found or found[-1].team != team):
            margin = scores[number][team] - max(score for other, score in scores[number].items() if other != team)
            found.append(TurningPoint(Turn.LEAD_FOR_GOOD if number == settled else Turn.LEAD, number, team, margin))
    return found


def _low_points(scores: Mapping[int, Mapping[str, int]], winner: str | None) -> Iterator[TurningPoint]:
    for number, each in scores.items():
        if winner:
            yield TurningPoint(Turn.LOW_POINT, number, winner, max(each.values()) - each[winner])


def _swings(chapters: Sequence[Chapter]) -> Iterator[TurningPoint]:
    for chapter in chapters:
        seized = {each.street: each.team for each in chapter.captures if each.taken_from}
        yield from _by_team(Turn.SWING, chapter, seized)


def _cut_offs(chapters: Sequence[Chapter]) -> Iterator[TurningPoint]:
    for before, after in pairwise(chapters):
        yield from _by_team(Turn.CUT_OFF, after, _kept(before, after, {*after.cut_off} - {*before.cut_off}))


def _reliefs(chapters: Sequence[Chapter]) -> Iterator[TurningPoint]:
    for before, after in pairwise(chapters):
        yield from _by_team(Turn.RELIEF, after, _kept(before, after, {*before.cut_off} - {*after.cut_off}))


def _kept(before: Chapter, after: Chapter, streets: set[str]) -> dict[str, str]:
    """Those of the streets that did not change hands, with their owners."""
    return {
        each: team for each in sorted(streets) if (team := after.owners.get(each)) and team == before.owners.get(each)
    }


def _by_team(turn: Turn, chapter: Chapter, owners: Mapping[str, str]) -> Iterator[TurningPoint]:
    for team, count in Counter(owners.values()).items():
        yield TurningPoint(turn, chapter.round, team, count, tuple(each for each in owners if owners[each] == team))
