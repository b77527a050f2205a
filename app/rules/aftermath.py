"""What the fights leave behind for the next round: rests, bans and the Boulders' positions."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace

from app.rules.board import Board
from app.rules.fight import Fight, Squad
from app.rules.house_rules import Event, Rules
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.rules.ranks import Rank
from app.rules.state import State

_ORDINARY_ROUNDS = Rules(events={})


def _is_raid(fight: Fight, squad: Squad, event: Event | None) -> bool:
    """E1: a squad with a Kamikaze in it captures a street at Pearl Harbor."""
    return event is Event.PEARL_HARBOR and squad.team == fight.captor and squad.has(Rank.KAMIKAZE)


def resting_cards(fight: Fight, rules: Rules, event: Event | None) -> Iterator[str]:
    """K1, K2, K3, E1."""
    if len(fight.squads) == 1 and not rules.kamikaze_rests_if_unopposed:
        return
    for squad in fight.squads:
        for fighter in () if squad.defends else squad.fighters:
            has_attacked = fighter.placement.rank is Rank.KAMIKAZE and not fighter.is_hypnotised
            if has_attacked and not _is_raid(fight, squad, event):
                yield fighter.placement.team_card


def benched_players(fight: Fight, rules: Rules, event: Event | None) -> Iterator[str]:
    """E1."""
    strongest, *beaten = fight.squads
    if _is_raid(fight, strongest, event):
        for squad in beaten:
            if squad.defends or rules.pearl_harbor_benches_rival_attackers:
                yield from (fighter.placement.player for fighter in squad.fighters)


def moved_boulders(before: Mapping[str, str], standing: Iterable[Placement], rules: Rules) -> dict[str, str]:
    """O2."""
    idle = {} if rules.idle_boulder_returns_to_hub else before
    return {**idle, **{each.team_card: each.street for each in standing if each.rank is Rank.BOULDER}}


def recall_stranded_boulders(board: Board, state: State, cut_off: Set[str] | None = None) -> State:
    """O3: a Boulder on its team's cut-off land, or with no legal street, returns to the hub."""
    cut_off = board.cut_off(state.owners) if cut_off is None else cut_off
    staying = {card: position for card, position in state.boulders.items() if _may_stay(board, state, cut_off, card)}
    return state if len(staying) == len(state.boulders) else replace(state, boulders=staying)


def _may_stay(board: Board, state: State, cut_off: Set[str], team_card: str) -> bool:
    team, _, card = team_card.partition("/")
    position = state.boulders[team_card]
    if state.owners.get(position) == team:
        return position not in cut_off
    reach = Reach.of(board, _ORDINARY_ROUNDS, state, team)
    return any(reach.why_not(card, street) is None for street in (position, *board.neighbours[position]))
