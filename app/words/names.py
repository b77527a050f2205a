"""What people call the things of one game, in one language."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date

from app.models.access import Actor
from app.models.game import Game
from app.models.sheet import Status
from app.rules.fight import Outcome
from app.rules.house_rules import Event
from app.rules.legality import Forbidden
from app.rules.offer import Caution
from app.rules.ranks import is_card, number_of, rank_of
from app.rules.strength import Because
from app.words import log, terms
from app.words.catalogue import translations


@dataclass(frozen=True)
class Names:
    """Holds only public names: a player is a team and a number here, never a nickname."""

    language: str
    time_zone: str = "UTC"
    teams: Mapping[str, str] = field(default_factory=dict)
    streets: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, language: str) -> "Names":
        teams = {team.id: team.name for team in game.teams}
        return cls(language, game.setup.options.time_zone, teams, game.town.street_names)

    def gettext(self, message: str) -> str:
        return translations(self.language).gettext(message)

    def team(self, team: str) -> str:
        return self.teams.get(team, team)

    def street(self, street: str) -> str:
        return self.streets.get(street, street)

    def streets_in_order(self) -> list[tuple[str, str]]:
        """Each street's id and name, with an accented letter beside its plain one and not after Z."""

        def key(street: tuple[str, str]) -> tuple[str, str]:
            letters = unicodedata.normalize("NFD", street[1].casefold())
            return "".join(letter for letter in letters if not unicodedata.combining(letter)), letters

        return sorted(self.streets.items(), key=key)

    def owner(self, team: str | None) -> str:
        return self.team(team) if team else self.gettext("nobody")

    def points(self, points: int) -> str:
        """With a sign."""
        words = translations(self.language).ngettext("%(num)d point", "%(num)d points", abs(points))
        return ("+" if points > 0 else "\N{MINUS SIGN}") + words % {"num": abs(points)}

    def team_card(self, team_card: str) -> str:
        team, _, card = team_card.partition("/")
        return f"{self.card(card)} ({self.team(team)})"

    def status(self, status: Status) -> str:
        return self.gettext(terms.STATUSES[status])

    def player(self, player: str) -> str:
        team, _, number = player.partition("/")
        return f"{self.team(team)}\N{NO-BREAK SPACE}{number}"

    def card(self, card: str) -> str:
        if not is_card(card):
            return card
        rank = self.gettext(terms.RANKS[rank_of(card)])
        return rank if "-" not in card else f"{rank}\N{NO-BREAK SPACE}#{number_of(card)}"

    def actor(self, actor: Actor | str) -> str:
        role, _, seat = str(actor).partition("/")
        if role == "captain":
            return self.gettext("Captain (%(team)s)") % {"team": self.team(seat)}
        if role == "referee":
            return self.gettext("Referee %(number)s") % {"number": seat}
        return self.gettext("Organiser") if role == "organiser" else self.gettext("Server")

    def action(self, action: str) -> str:
        """Of a line in the log, or the kind of an amendment."""
        return self.gettext(log.ACTIONS.get(log.KIND_ACTIONS.get(action, action), log.OTHER_ACTION))

    def event(self, event: Event) -> str:
        return self.gettext(terms.EVENTS[event])

    def effect(self, event: Event) -> str:
        return self.gettext(terms.EVENT_EFFECTS[event])

    def forbidden(self, reason: Forbidden) -> str:
        return self.gettext(terms.FORBIDDEN[reason])

    def because(self, because: Because) -> str:
        return self.gettext(terms.BECAUSE[because])

    def outcome(self, outcome: Outcome) -> str:
        return self.gettext(terms.OUTCOMES[outcome])

    def caution(self, caution: Caution) -> str:
        return self.gettext(terms.CAUTIONS[caution])

    def time(self, moment: float, *, seconds: bool = False) -> str:
        """Command time, with seconds if asked for or if the moment is not a whole minute."""
        local = datetime.fromtimestamp(moment, ZoneInfo(self.time_zone))
        return f"{local:%H:%M:%S}" if seconds or local.second else f"{local:%H:%M}"

    def date(self, moment: float) -> str:
        local = datetime.fromtimestamp(moment, ZoneInfo(self.time_zone))
        return format_date(local, "long", locale="en_GB" if self.language == "en" else self.language)

    def parameter(self, key: str, value: object) -> object:
        """A refusal's parameter, named by what its key says it is."""
        if isinstance(value, Forbidden):
            return self.forbidden(value)
        if isinstance(value, Actor):
            return self.actor(value)
        if isinstance(value, Event):
            return self.event(value)
        namers = {"team": self.team, "street": self.street, "player": self.player, "card": self.card}
        return namers[key](str(value)) if key in namers else value
