"""A captain that plays legally and sensibly, from what a real one can see."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from app.rules.abilities import ABILITIES
from app.rules.legality import Reach
from app.rules.offer import Caution, Worth, offer
from app.rules.placement import Placement, in_order
from app.rules.rank_rule import RankRule
from app.rules.ranks import rank_of


def plan_round(reach: Reach, players: Sequence[str], deck: Sequence[str], random: Random) -> tuple[Placement, ...]:
    """Gives each card in turn the street where it adds most to the expected gain."""
    free = [player for player in players if player not in reach.state.benched]
    offers = offer(reach, deck, len(players))
    stakes = {street: _stake(reach, street) * random.uniform(0.7, 1.3) for street in reach.board.streets}
    rivalry = _rivalry(reach)
    twist = reach.rules.twist_in(reach.state.round)
    ranks = {card: reach.rules.ranks[rank_of(card)] for card in deck}
    helps = {card: sum(ABILITIES[each].help for each in rank.abilities) for card, rank in ranks.items()}
    squads: dict[str, list[str]] = {}

    def worths(street: str, cards: list[str]) -> list[Worth]:
        tables = (offers[card].defence if street in reach.owned else offers[card].attack for card in cards)
        return [table[len(cards) - 1] for table in tables]

    def expected(street: str, cards: list[str]) -> float:
        if not cards:
            return 0
        total = twist.bonus(street in reach.owned) + sum(worth.strength for worth in worths(street, cards))
        if total:
            total += max(helps[card] for card in cards)
        contested = min(0.85, 0.3 * rivalry[street])
        beats_rival = total / (total + 4)
        if street in reach.owned:
            return stakes[street] * contested * beats_rival
        return stakes[street] * ((1 - contested) * (total > 0) + contested * beats_rival)

    def gain(card: str, street: str) -> float:
        squad = squads.get(street, [])
        caution = worths(street, [*squad, card])[-1].caution
        if caution in (Caution.SPENT_BEFORE_PEARL_HARBOR, Caution.SPENT_BEFORE_LAST_ROUND):
            return -1
        return expected(street, [*squad, card]) - expected(street, squad)

    placements: list[Placement] = []
    for card in sorted(deck, key=lambda card: _turn(ranks[card])):
        streets = [street for street in reach.board.streets if street not in offers[card].forbidden]
        if not streets or len(placements) == len(free):
            continue
        best = max(streets, key=lambda street: gain(card, street))
        if gain(card, best) >= 0:
            squads.setdefault(best, []).append(card)
            placements.append(Placement(free[len(placements)], card, best))
    return in_order(placements)


def _turn(rank: RankRule) -> tuple[int, int, int]:
    """Cards that decide a street alone choose first; those that only help a squad come last."""
    helping = max((ABILITIES[each].turn for each in rank.abilities), default=0)
    return helping, -max(rank.attack, rank.defence), -rank.defence


def _stake(reach: Reach, street: str) -> float:
    """A street's own worth, and that of the land which hangs on it."""
    board, owner, values = reach.board, reach.state.owners.get(street), reach.rules.street_values
    value = values.get(street, 1)
    if owner == reach.team:
        hanging = reach.connected - board.connected(reach.owned - {street})
        return value + 0.5 * sum(values.get(each, 1) for each in hanging)
    if street not in reach.in_reach:
        return value * (0.8 if owner else 0.7)
    reconnects = bool(board.neighbours[street] & (reach.owned - reach.connected))
    opens = len(board.neighbours[street] - reach.in_reach)
    return value * (1 + 0.3 * (owner is not None)) + 0.6 * reconnects + 0.08 * opens


def _rivalry(reach: Reach) -> Counter[str]:
    """How many other teams could come to each street."""
    rivals = (team for team in reach.state.scores if team != reach.team)
    reaches = (Reach.of(reach.board, reach.rules, reach.state, team) for team in rivals)
    return Counter(street for rival in reaches for street in rival.in_reach)
