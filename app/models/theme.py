"""A game's story, words and pictures. Its ranks and special rounds, with their names, are in its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
