"""The seven ranks, and the numbered cards that bear them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache


class Rank(StrEnum):
    SOLDIER = "soldier"
    KAMIKAZE = "kamikaze"
    COMMANDER = "commander"
    BOULDER = "boulder"
    LONER = "loner"
    HYPNOTIST = "hypnotist"
    MOLE = "mole"


_RANKS = {rank.value: rank for rank in Rank}
_CARD = re.compile(f"({'|'.join(Rank)})(-[1-9][0-9]{{0,5}})?")


def is_card(card: str) -> bool:
    """A card is `rank` or `rank-N`."""
    return _CARD.fullmatch(card) is not None


@lru_cache(maxsize=1024)
def rank_of(card: str) -> Rank:
    return _RANKS[card.partition("-")[0]]


def number_of(card: str) -> int:
    return int(card.partition("-")[2] or 1)


def next_card(rank: Rank, deck: Iterable[str]) -> str:
    """A card of this rank with a number that the deck has not used."""
    number = max((number_of(card) for card in deck if rank_of(card) is rank), default=0) + 1
    return rank.value if number == 1 else f"{rank}-{number}"


def default_deck(size: int) -> tuple[str, ...]:
    """One card of each rank, in the order of `Rank`, and from there on Soldiers."""
    deck: list[str] = []
    for rank in [*Rank, *[Rank.SOLDIER] * size][:size]:
        deck.append(next_card(rank, deck))
    return tuple(deck)
