"""Ranks' ids, and the numbered cards that bear them."""

import re
from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from app.rules import classic


class Rank(StrEnum):
    """The built-in ids. A game may have others, and may change these: ask its rules what a card can do."""

    SOLDIER = "soldier"
    KAMIKAZE = "kamikaze"
    COMMANDER = "commander"
    BOULDER = "boulder"
    LONER = "loner"
    HYPNOTIST = "hypnotist"
    MOLE = "mole"


_BUILT_IN: dict[str, str] = {rank.value: rank for rank in Rank}
_CARD = re.compile("([a-z_]+)(-[1-9][0-9]{0,5})?")


def is_card(card: str, ranks: Container[str] | None = classic.RANKS) -> bool:
    """A card is `rank` or `rank-N`. With no `ranks`, any id will do."""
    match = _CARD.fullmatch(card)
    return match is not None and (ranks is None or match[1] in ranks)


@lru_cache(maxsize=1024)
def rank_of(card: str) -> str:
    """A built-in id comes as its `Rank`."""
    rank = card.partition("-")[0]
    return _BUILT_IN.get(rank, rank)


def number_of(card: str) -> int:
    return int(card.partition("-")[2] or 1)


def next_card(rank: str, deck: Iterable[str]) -> str:
    """A card of this rank with a number that the deck has not used."""
    number = max((number_of(card) for card in deck if rank_of(card) == rank), default=0) + 1
    return str(rank) if number == 1 else f"{rank}-{number}"


def default_deck(size: int, order: Sequence[str] = classic.DECK) -> tuple[str, ...]:
    """The first `size` ranks of `order`, whose last one repeats."""
    deck: list[str] = []
    for rank in [*order, *[order[-1]] * size][:size]:
        deck.append(next_card(rank, deck))
    return tuple(deck)
