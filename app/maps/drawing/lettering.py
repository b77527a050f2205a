"""How wide text is in the map's typeface. The SVG holds each label to this width, whatever font shows it."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

# Rounded advances of Fira Sans Condensed SemiBold, in ems.
_ADVANCES = {
    0.25: " .,:;'’ijlIі",
    0.34: "-()/frtJ1",
    0.43: "cszгзст",
    0.5: "abdeghknopquvxyEFLSTZ023456789",
    0.76: "mwMWжмфшщыюЖМФШЩЫЮ",
}
_WIDTHS = {letter: width for width, letters in _ADVANCES.items() for letter in letters}


def text_width(text: str, size: float) -> float:
    letters = (letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    return max(sum(map(_advance, letters)), 0.5) * size


@lru_cache(maxsize=2000)
def _advance(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(letter, 0.58 if letter.isupper() else 0.52)


def short_names(names: Mapping[str, str]) -> dict[str, str]:
    """Names without the word for "street", in towns where most have one, unless two would then be alike."""
    ends = Counter(word for name in names.values() for word in {name.split()[0], name.split()[-1]})
    word, count = ends.most_common(1)[0]
    if count < max(5, 0.4 * len(names)):
        return dict(names)
    short = {street: name.removeprefix(f"{word} ").removesuffix(f" {word}") for street, name in names.items()}
    uses = Counter(short.values())
    return {street: name if uses[name] == 1 and len(name) > 3 else names[street] for street, name in short.items()}


def wrappings(name: str) -> list[list[str]]:
    """The name on one row and, if it has a space, on the two most even rows."""
    words = name.split()
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    return [[name], *sorted(splits, key=lambda rows: max(text_width(row, 1) for row in rows))[:1]]
