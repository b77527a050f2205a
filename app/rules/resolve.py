"""A whole round: decide every fight on the old map, then apply them all at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.rules.aftermath import benched_players, moved_boulders, recall_stranded_boulders, resting_cards
from app.rules.board import Board
from app.rules.fight import Fight, fight_in
from app.rules.house_rules import Rules, event_of
from app.rules.legality import Forbidden, Reach
from app.rules.placement import Placement, in_order
from app.rules.scoring import points_for
from app.rules.state import State


@dataclass(frozen=True, slots=True)
class Ignored:
    placement: Placement
    reason: Forbidden


@dataclass(frozen=True, slots=True)
class Result:
    """Every placed player is either a fighter, with a strength and its reason, or ignored, with a reason."""

    round: int
    event: str | None
    fights: tuple[Fight, ...]
    ignored: tuple[Ignored, ...]
    points: Mapping[str, int]
    cut_off: frozenset[str]
    after: State

    def __post_init__(self) -> None:
        if self.event:
            object.__setattr__(self, "event", event_of(self.event))

    @property
    def standing(self) -> list[Placement]:
        return [fighter.placement for fight in self.fights for squad in fight.squads for fighter in squad.fighters]

    def fight_in(self, street: str) -> Fight | None:
        return next((fight for fight in self.fights if fight.street == street), None)

    def fight_of(self, team: str, street: str) -> Fight | None:
        """None also if only other teams stood there."""
        fight = self.fight_in(street)
        return fight if fight and any(squad.team == team for squad in fight.squads) else None


def resolve(board: Board, rules: Rules, state: State, placements: Iterable[Placement]) -> Result:
    """Plays round `state.round`. The placements must have passed `find_fault`; their order does not matter."""
    rules = rules.in_round(state.round)
    event = rules.event_in(state.round)
    standing, ignored = _sift(board, rules, state, placements)
    by_street: dict[str, list[Placement]] = {}
    for placement in standing:
        by_street.setdefault(placement.street, []).append(placement)
    fights = tuple(
        fight_in(street, state.owners.get(street), by_street[street], rules, event) for street in sorted(by_street)
    )
    owners = {**state.owners, **{fight.street: fight.captor for fight in fights if fight.captor}}
    cut_off = board.cut_off(owners)
    points = points_for(state, owners, cut_off, rules)
    after = State(
        round=state.round + 1,
        scores={team: score + points[team] for team, score in state.scores.items()},
        owners=owners,
        resting=frozenset(card for fight in fights for card in resting_cards(fight, rules, event)),
        benched=frozenset(player for fight in fights if event for player in benched_players(fight, rules, event)),
        boulders=moved_boulders(state.boulders, standing, rules),
    )
    after = recall_stranded_boulders(board, after, cut_off)
    return Result(state.round, event, fights, tuple(ignored), points, cut_off, after)


def _sift(
    board: Board, rules: Rules, state: State, placements: Iterable[Placement]
) -> tuple[list[Placement], list[Ignored]]:
    """M5, M6: who stands, and who is ignored."""
    by_team: dict[str, list[Placement]] = {}
    for placement in in_order(placements):
        by_team.setdefault(placement.team, []).append(placement)
    standing, ignored = [], []
    for team, own in by_team.items():
        reasons = Reach.of(board, rules, state, team).ignored(own)
        standing += [each for each in own if each.player not in reasons]
        ignored += [Ignored(each, reasons[each.player]) for each in own if each.player in reasons]
    return standing, ignored
