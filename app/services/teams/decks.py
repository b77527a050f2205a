"""A team's deck, as a number of cards of each rank."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from app.models.setup import Card, Player, Team
from app.refusals import InvalidError
from app.rules.house_rules import CLASSIC, Rules
from app.rules.ranks import default_deck, next_card, rank_of

MAX_CARDS = 30


def rank_counts(deck: Iterable[str]) -> Counter[str]:
    return Counter(map(rank_of, deck))


def deck_of(counts: Mapping[str, int], rules: Rules = CLASSIC) -> tuple[Card, ...]:
    """One of each rank first, then the seconds, so that the default counts give the default deck."""
    deck: list[str] = []
    for copy in range(max(counts.values(), default=0)):
        for rank in rules.ranks:
            if counts.get(rank, 0) > copy:
                deck.append(next_card(rank, deck))
    return tuple(map(Card, deck))


def with_deck(team: Team, counts: Mapping[str, int], rules: Rules = CLASSIC) -> Team:
    """M1: everybody needs a card. Spare ones stay with the captain."""
    cards, players = sum(counts.values()), len(team.players_in(1))
    if cards < players:
        raise InvalidError("deck_too_small", name=team.name, cards=cards, players=players)
    if cards > MAX_CARDS:
        raise InvalidError("deck_too_large", name=team.name, cards=cards, limit=MAX_CARDS)
    return replace(team, cards=deck_of(counts, rules))


def with_players(team: Team, names: Iterable[str], *, are_named: bool = True, rules: Rules = CLASSIC) -> Team:
    """A default deck follows the team's size. One that the organiser chose is only topped up."""
    players = tuple(Player(f"{team.id}/{number}", name, is_named=are_named) for number, name in enumerate(names, 1))
    counts = rank_counts(team.deck_in(1))
    if counts == rank_counts(default_deck(len(team.players_in(1)), rules.deck)):
        counts = rank_counts(default_deck(len(players), rules.deck))
    counts[rules.deck[-1]] += max(0, len(players) - counts.total())
    return replace(team, players=players, cards=deck_of(counts, rules))
