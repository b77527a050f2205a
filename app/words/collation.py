"""The order in which people look names up, on screens and on paper alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

# In Czech these are letters of their own, each after its neighbour. Other accents do not change the order.
_OWN_LETTERS = {"ch": "h~", "č": "c~", "ř": "r~", "š": "s~", "ž": "z~"}


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """A sort key in Czech order, so that Čechova follows Cihlářská and not Zelená, and 10. follows 9."""
    spelt = re.sub("|".join(_OWN_LETTERS), lambda found: _OWN_LETTERS[found[0]], name.casefold())
    spelt = re.sub(r"\d+", lambda number: number[0].zfill(9), spelt)
    return "".join(letter for letter in unicodedata.normalize("NFD", spelt) if not unicodedata.combining(letter)), name


def in_alphabetical_order(things: Iterable[Any]) -> list[Any]:
    """Names, or things that have a `name`."""
    return sorted(things, key=lambda thing: alphabetical(thing if isinstance(thing, str) else thing.name))
