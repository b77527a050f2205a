"""A game's story, words and pictures. Its ranks and special rounds, with their names, are in its rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from app.maps.board_file import BoardFile
from app.rules.house_rules import Rules
from app.rules.rank_rule import RankRule
from app.rules.special import Special


@dataclass(frozen=True, slots=True)
class TeamLook:
    """A picture stands in for the emblem, and either for the team's plain symbol."""

    name: str = ""
    emblem: str | None = None
    picture: str | None = None


@dataclass(frozen=True, slots=True)
class Theme:
    """What is empty stays as in the classic game. A picture is a key of `pictures`, here and in the rules."""

    title: str = ""
    story: str = ""
    picture: str | None = None
    captain: str = ""
    squad: str = ""
    hub: str = ""
    # By colour.
    teams: Mapping[str, TeamLook] = field(default_factory=dict)
    # WebP in base64, by a digest of it.
    pictures: Mapping[str, str] = field(default_factory=dict, repr=False)
    # V1, by `street_keys`, so that they find their streets on any board of the same town.
    streets: Mapping[str, int] = field(default_factory=dict)

    def on(self, town: BoardFile, before: "Theme | None" = None) -> BoardFile:
        """The board with this theme's values, in place of those that the theme `before` gave it."""
        values = dict.fromkeys(before.streets if before else (), 1) | dict(self.streets)
        own = {street: values[key] for street, key in street_keys(town).items() if key in values}
        return town.with_values(town.street_values | own) if own else town


@dataclass(frozen=True, slots=True)
class Variant:
    """A whole theme, as it is edited and shared. Of the rules, ranks, deck, special rounds and rounds count."""

    theme: Theme
    rules: Rules

    @property
    def used_pictures(self) -> list[str]:
        holders: list[Theme | TeamLook | RankRule | Special] = [self.theme, *self.theme.teams.values()]
        holders += [*self.rules.ranks.values(), *self.rules.specials.values()]
        return list(dict.fromkeys(each.picture for each in holders if each.picture))


def street_keys(town: BoardFile) -> dict[str, str]:
    """Each street's name by its id, numbered where an earlier street has the same."""
    keys: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for street in town.streets:
        seen[street.name] += 1
        keys[street.id] = street.name if seen[street.name] == 1 else f"{street.name} #{seen[street.name]}"
    return keys
