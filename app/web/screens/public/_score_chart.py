"""Where the lines and the ticks of the chronicle's chart of scores go."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

LEFT, TOP, RIGHT, BOTTOM = 44, 16, 420, 270
MOST_ROUND_TICKS, MOST_SCORE_TICKS = 12, 6
# The symbols that end the lines are moved this far apart, so that teams level on points can all be seen.
SYMBOL_ROOM = 21

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Chart:
    lines: Mapping[str, list[Point]]
    # How high each team's closing symbol stands.
    ends: Mapping[str, float]
    # Each tick's number, and its place along its axis.
    rounds: Mapping[int, float]
    scores: Mapping[int, float]


def score_chart(history: Sequence[Mapping[str, int]]) -> Chart:
    """`history` has the scores after each round, and at least one."""
    totals = [dict.fromkeys(history[0], 0), *history]
    values = [score for scores in totals for score in scores.values()]
    step = _step(max(values) - min(values), MOST_SCORE_TICKS)
    low, high = min(values) // step * step, max(math.ceil(max(values) / step), 1) * step

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / len(history), 1)

    def y(score: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (score - low) / (high - low), 1)

    round_step = _step(len(history), MOST_ROUND_TICKS)
    return Chart(
        lines={team: [(x(number), y(scores[team])) for number, scores in enumerate(totals)] for team in totals[0]},
        ends=_spread({team: y(score) for team, score in totals[-1].items()}),
        rounds={number: x(number) for number in range(round_step, len(history) + 1, round_step)},
        scores={score: y(score) for score in range(low, high + 1, step)},
    )


def _step(span: int, most_ticks: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most_ticks)


def _spread(heights: Mapping[str, float]) -> dict[str, float]:
    spread, free = {}, float(TOP)
    for index, team in enumerate(sorted(heights, key=heights.__getitem__)):
        lowest = BOTTOM - SYMBOL_ROOM * (len(heights) - 1 - index)
        spread[team] = min(max(heights[team], free), lowest)
        free = spread[team] + SYMBOL_ROOM
    return spread
