"""The order in which people look names up."""

import re
import unicodedata

# In Czech these are letters of their own, each after its neighbour. Other accents do not change the order.
_OWN_LETTERS = {"ch": "h~", "č": "c~", "ř": "r~", "š": "s~", "ž": "z~"}


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key in Czech order, so that Čechova follows Cihlářská and not Zelená."""
    spelt = re.sub("|".join(_OWN_LETTERS), lambda found: _OWN_LETTERS[found[0]], name.casefold())
    return "".join(letter for letter in unicodedata.normalize("NFD", spelt) if not unicodedata.combining(letter)), name
