"""What the fights leave behind for the next round: rests, bans and positions."""

from collections.abc import Set
from dataclasses import replace

from app.rules.abilities.one_step import has_a_step
from app.rules.abilities.one_step import moved_boulders as moved_boulders
from app.rules.abilities.rests import resting_cards as resting_cards
from app.rules.board import Board
from app.rules.effects.raid import benched_players as benched_players
from app.rules.house_rules import CLASSIC
from app.rules.legality import Reach
from app.rules.placement import team_of
from app.rules.state import State


def recall_stranded_boulders(board: Board, state: State, cut_off: Set[str] | None = None) -> State:
    """O3: a card whose position is its team's cut-off land, or that has no legal street, returns to the hub."""
    cut_off = board.cut_off(state.owners) if cut_off is None else cut_off
    staying = {card: position for card, position in state.boulders.items() if _may_stay(board, state, cut_off, card)}
    return state if len(staying) == len(state.boulders) else replace(state, boulders=staying)


def _may_stay(board: Board, state: State, cut_off: Set[str], team_card: str) -> bool:
    team, position = team_of(team_card), state.boulders[team_card]
    if state.owners.get(position) == team:
        return position not in cut_off
    return has_a_step(Reach.of(board, CLASSIC, state, team), position)
