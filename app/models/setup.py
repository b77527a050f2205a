"""What the organiser decides about a game: teams, decks, rules and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from app.models.play import Play
from app.models.theme import Theme
from app.rules.house_rules import Rules

Colour = Literal["red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"]
Symbol = Literal["circle", "square", "triangle", "diamond", "cross", "moon", "bolt", "heart"]
AgeGroup = Literal[6, 9, 12]


@dataclass(frozen=True, slots=True)
class Tenure:
    """The rounds in which a player or a card is part of its team: from `since`, and before `until`."""

    since: int = 1
    until: int | None = None

    def covers(self, round_number: int) -> bool:
        return self.since <= round_number and (self.until is None or round_number < self.until)


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    tenure: Tenure = Tenure()
    # False where only the size of the team was given, and `name` is a stand-in such as "Player 3".
    is_named: bool = True

    @property
    def number(self) -> int:
        return int(self.id.partition("/")[2])


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    tenure: Tenure = Tenure()


@dataclass(frozen=True, slots=True)
class Team:
    id: str
    name: str
    colour: Colour
    symbol: Symbol
    players: tuple[Player, ...]
    cards: tuple[Card, ...]
    is_bot: bool = False

    def players_in(self, round_number: int) -> list[Player]:
        return [player for player in self.players if player.tenure.covers(round_number)]

    def deck_in(self, round_number: int) -> list[str]:
        return [card.id for card in self.cards if card.tenure.covers(round_number)]


@dataclass(frozen=True, slots=True)
class Options:
    time_zone: str = "Europe/Prague"
    organiser_phone: str = ""
    only_confirmed_count: bool = False
    auto_publish: bool = False
    # Of the printed matter. Screens follow their browser.
    language: Literal["cs", "en"] = "cs"
    fights_on_projector: bool = False
    # Scores are hidden once this round is published, until a referee reveals them after the game.
    hide_scores_from: int | None = None
    # Nobody referees the demo: it publishes whatever is open, and anyone may take over a bot's team.
    is_demo: bool = False
    # Players' phones may say whether they were in their street at the fight.
    position_check: bool = False
    # The age group of the youngest children, by the year at which it begins. Only the advice reads it.
    youngest: AgeGroup = 12
    # For the parents' note. Empty stands for the hub.
    meeting_place: str = ""


@dataclass(frozen=True, slots=True)
class Setup:
    name: str
    teams: tuple[Team, ...]
    rules: Rules
    options: Options
    # After which round there is a break, and how many rounds' time it lasts.
    breaks: Mapping[int, int] = field(default_factory=dict)
    rehearsal: "Rehearsal | None" = None
    theme: Theme = field(default_factory=Theme)

    @property
    def is_unattended(self) -> bool:
        """Whether rounds publish when the report window closes, even if something would need a referee."""
        return self.options.is_demo or self.rehearsal is not None


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """The real game as it stood, with its timetable, put aside until the reset."""

    setup: Setup
    play: Play
