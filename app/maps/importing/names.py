"""Street names as people write them: in any case, with or without accents, abbreviated or turned round."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

from app.reading import tidy

LONGEST_NAME = 110  # Leaves room for the number of a street in several parts.
_ABBREVIATIONS = {"nam": "namesti", "nabr": "nabrezi", "tr": "trida", "ul": "ulice", "пл": "площа", "вул": "вулиця"}
_SQUARE_WORDS = {
    *("namesti", "namestie", "namesticko", "naves", "trh", "rynek", "rynok", "plac", "trg", "piata", "ter"),
    *("piazza", "plaza", "placa", "praca", "place", "square", "площа", "маидан"),
}
_SQUARE_ENDINGS = ("platz", "markt", "plein", "torg", "torget", "torv", "площадь")


def names_of(tags: Mapping[str, str]) -> list[str]:
    """A way's names, the main one first."""
    return list(_split(tags.get("name", "")))


@lru_cache(maxsize=20_000)
def _split(value: str) -> tuple[str, ...]:
    names = (str(tidy(name))[:LONGEST_NAME].strip() for name in value.split(";"))
    return tuple(name for name in names if name)


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l"))
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(sorted(_ABBREVIATIONS.get(word, word) for word in _words(name))) or name


def sounds_like_square(name: str) -> bool:
    return any(word in _SQUARE_WORDS or word.endswith(_SQUARE_ENDINGS) for word in name_key(name).split())


def new_id(name: str, taken: Set[str]) -> str:
    stem = "-".join(_words(name))[:LONGEST_NAME] or "street"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def part_name(name: str, number: int) -> str:
    """The first part of a street keeps the plain name."""
    return name if number == 1 else f"{name} ({number})"


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, or else that of its next part."""
    keys = set(map(name_key, taken))
    stem = re.sub(r" \(\d+\)$", "", name)[:LONGEST_NAME]
    candidates = (name, *(part_name(stem, number) for number in range(2, len(keys) + 3)))
    return next(candidate for candidate in candidates if name_key(candidate) not in keys)
