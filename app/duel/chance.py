"""Shuffling that a later Python repeats, since a stored duel is only its seed and its moves."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

Card = TypeVar("Card")


def shuffled(cards: Iterable[Card], chance: Random) -> list[Card]:
    """Python promises the same numbers from `random()` alone, not from `shuffle` or `choice`."""
    return sorted(cards, key=lambda _: chance.random())
