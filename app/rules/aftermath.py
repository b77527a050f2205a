"""What the fights leave behind for the next round: rests, bans and the Boulders' positions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from app.rules.board import Board
from app.rules.fight import Fight, Squad
from app.rules.house_rules import Event, Rules
from app.rules.legality import Reach
from app.rules.placement import Placement, team_of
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
        if not squad.defends and not _is_raid(fight, squad, event):
            for fighter in squad.fighters:
                if fighter.placement.rank is Rank.KAMIKAZE and not fighter.is_hypnotised:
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


def recall_stranded_boulders(board: Board, state: State) -> State:
    """O3: a Boulder on its team's cut-off land, or with no legal street, returns to the hub."""
    reaches = {team: Reach.of(board, _ORDINARY_ROUNDS, state, team) for team in set(map(team_of, state.boulders))}
    staying = {}
    for team_card, position in state.boulders.items():
        team, _, card = team_card.partition("/")
        reach = reaches[team]
        is_cut_off = position in reach.owned and position not in reach.connected
        steps = (position, *board.neighbours[position])
        if not is_cut_off and any(reach.why_not(card, street) is None for street in steps):
            staying[team_card] = position
    return replace(state, boulders=staying)
