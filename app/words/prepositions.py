"""Czech prepositions follow the sound of the number after them: "ve 2. kole" but "v 5. kole", "ze 7" but "z 8".

A translation simply says "v %(round)s. kole", and the preposition is fitted when the sentence is filled in. Only the
translation's own words change, never a value.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

# "se" is left alone, since it is a pronoun too.
_BEFORE_A_VALUE = re.compile(r"(?<![\w)’'])(?:([vzk])e?|(s))(?=[ \N{NO-BREAK SPACE}]%\((\w+)\))", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"(?:<[^<>]*>)*([0-9]{1,9})")
# By the first word of the number as it is spoken. 100 stands for "sto".
_CLUSTERS = frozenset({2, 3, 4, 12, 13, 14, 20, 30, 40, 100})
_SIBILANTS = frozenset({6, 7, 16, 17, 60, 70})


class Sentence(str):
    """Fits its prepositions when it is filled in with `%`."""

    __slots__ = ()

    def __mod__(self, values: object) -> str:
        return str.__mod__(self.fitted_to(values) if isinstance(values, Mapping) else self, values)

    def fitted_to(self, values: Mapping[str, object]) -> str:
        """Still to be filled in."""

        def fit(found: re.Match[str]) -> str:
            number = _LEADING_NUMBER.match(str(values.get(found[3], "")))
            return _spoken_before(found[1] or found[2], int(number[1])) if number else found[0]

        return _BEFORE_A_VALUE.sub(fit, self)


@lru_cache(maxsize=4096)
def with_fitting_prepositions(czech: str) -> str:
    return Sentence(czech) if _BEFORE_A_VALUE.search(czech) else czech


def _spoken_before(preposition: str, number: int) -> str:
    word = _first_word(number)
    needs_vowel = word in _CLUSTERS or (preposition in "szSZ" and word in _SIBILANTS)
    return preposition + "e" if needs_vowel else preposition


def _first_word(number: int) -> int:
    if number >= 1000:
        return _first_word(number // 1000)
    if number >= 200:
        return number // 100
    if number >= 100:
        return 100
    return number if number < 20 else number // 10 * 10
