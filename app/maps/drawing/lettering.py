"""How wide text is in the map's typeface. The SVG holds each label to this width, whatever font shows it."""

import unicodedata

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


def _advance(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(letter, 0.58 if letter.isupper() else 0.52)


def wrappings(name: str) -> list[list[str]]:
    """The name on one row and, if it has a space, on the two most even rows."""
    words = name.split()
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    return [[name], *sorted(splits, key=lambda rows: max(text_width(row, 1) for row in rows))[:1]]
