"""What a rank is (R1)."""

from dataclasses import dataclass, replace

# What a card, or a team, can show without a picture. `templates/themes/symbols` draws them.
SYMBOLS = (
    *("pawn", "bomb", "chevrons", "rock", "wolf", "spiral", "burrow", "shield", "sword", "axe", "bow", "helmet"),
    *("crown", "tower", "ship", "anchor", "flag", "horn", "hat", "key", "eye", "flame", "sun", "mountain"),
    *("tree", "leaf", "acorn", "mushroom", "flower", "paw", "bird", "owl", "fish", "hare", "hedgehog", "snail"),
)


@dataclass(frozen=True, slots=True)
class RankRule:
    """`abilities` are ids, in the order of `ABILITIES`. A picture, if there is one, stands in for the symbol."""

    name: str
    attack: int
    defence: int
    abilities: tuple[str, ...] = ()
    symbol: str = "shield"
    picture: str | None = None

    def playing_as(self, other: "RankRule") -> "RankRule":
        """This name and look, with the other's values."""
        return replace(self, attack=other.attack, defence=other.defence, abilities=other.abilities)
