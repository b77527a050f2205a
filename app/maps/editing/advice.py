"""Up to three changes to a board, each measured in the same bot games with it and without."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from app.maps.balance import Balance, Trial, simulate
from app.maps.board_file import BoardFile
from app.maps.checks import check_board
from app.maps.editing.edits import apply
from app.maps.editing.layout import Layout
from app.maps.editing.remedies import Remedy, remedies_for
from app.maps.verdict import GAUGES, Concern, concerns_of
from app.refusals import RefusalError

MOST_CHANGES = 3
MOST_TRIED = 6
MOST_GAMES = 50


@dataclass(frozen=True)
class Change:
    concern: Concern
    remedy: Remedy
    before: Balance
    after: Balance

    @property
    def figures(self) -> tuple[float, float]:
        return GAUGES[self.concern].of(self.before), GAUGES[self.concern].of(self.after)


@dataclass(frozen=True)
class Trying:
    played: int
    of: int


def judge(layout: Layout, trial: Trial) -> Iterator[int | Balance | Trying | list[Change]]:
    """What `simulate` gives, and then what `advise` does."""
    for step in simulate(layout.as_board(), trial):
        yield step
        if isinstance(step, Balance):
            yield from advise(layout, step)


def advise(layout: Layout, balance: Balance) -> Iterator[Trying | list[Change]]:
    """Its progress, and in the end the changes that helped: the best for each concern before any second best."""
    town = layout.as_board()
    tried = list(_candidates(layout, town, balance))[:MOST_TRIED]
    trial = replace(balance.trial, games=min(balance.trial.games, MOST_GAMES))
    boards = [changed for _, _, changed in tried] + ([town] if tried and trial != balance.trial else [])
    results = []
    for index, board in enumerate(boards):
        results.append((yield from _played(board, trial, index, len(boards))))
    before = results[-1] if len(results) > len(tried) else balance
    changes = [
        Change(concern, remedy, before, after) for (concern, remedy, _), after in zip(tried, results, strict=False)
    ]
    helpful = [each for each in changes if each.figures[1] < each.figures[0] * (1 - GAUGES[each.concern].least_gain)]
    helpful.sort(key=lambda each: (list(Concern).index(each.concern), each.figures[1]))
    places = [sum(other.concern is each.concern for other in helpful[:index]) for index, each in enumerate(helpful)]
    yield [each for _, each in sorted(zip(places, helpful, strict=True), key=lambda pair: pair[0])][:MOST_CHANGES]


def _candidates(layout: Layout, town: BoardFile, balance: Balance) -> Iterator[tuple[Concern, Remedy, BoardFile]]:
    """Only what can be done, and brings no new kind of fault."""
    seen = set()
    for concern in concerns_of(town, balance):
        for remedy in remedies_for(concern, layout, balance):
            try:
                changed = reduce(apply, remedy.edits, layout).as_board()
            except RefusalError:
                continue
            if remedy not in seen and _faults(changed) <= _faults(town):
                seen.add(remedy)
                yield concern, remedy, changed


def _faults(town: BoardFile) -> set[str]:
    return {finding.code for finding in check_board(town) if finding.is_fault}


def _played(town: BoardFile, trial: Trial, index: int, count: int) -> Generator[Trying, None, Balance]:
    steps = simulate(town, trial)
    while isinstance(step := next(steps), int):
        yield Trying(index * trial.games + step, count * trial.games)
    return step
