"""What people call the things of one game, in one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from zlib import crc32
from zoneinfo import ZoneInfo

from babel.dates import format_date

from app.models.access import Actor
from app.models.game import Game
from app.models.sheet import Status
from app.models.theme import TeamLook, Theme
from app.rules.abilities import ABILITIES
from app.rules.fight import Fight, Outcome
from app.rules.house_rules import CLASSIC, Event, Rules
from app.rules.legality import Forbidden
from app.rules.offer import Caution
from app.rules.ranks import is_card, number_of, rank_of
from app.rules.strength import Because
from app.words import log, terms
from app.words.cards import card_face
from app.words.catalogue import translations
from app.words.collation import alphabetical
from app.words.house_rules import house_rule
from app.words.own_words import OwnWords
from app.words.results import plain_result
from app.words.specials import effect_sentences, is_classic


@dataclass(frozen=True)
class Names:
    """Holds only public names: a player is a team and a number here, never a nickname."""

    language: str
    time_zone: str = "UTC"
    teams: Mapping[str, str] = field(default_factory=dict)
    streets: Mapping[str, str] = field(default_factory=dict)
    rules: Rules = field(default_factory=lambda: CLASSIC)
    theme: Theme = field(default_factory=Theme)
    # The round whose values the rules' sentences give.
    round: int = 1
    # The address to which a picture's id is added. With none, a page holds its pictures itself.
    pictures_at: str = ""
    # By the plain symbol that they stand in for.
    team_looks: Mapping[str, TeamLook] = field(default_factory=dict)
    # What the organiser calls referees and marshals. Only `actor` tells it, and no public page asks that.
    adults: Mapping[str, str] = field(default_factory=dict)
    game_id: str = ""

    @classmethod
    def of(cls, game: Game, language: str) -> "Names":
        teams = {team.id: team.name for team in game.teams}
        theme = game.setup.theme
        looks = {team.symbol: theme.teams.get(team.colour) for team in game.teams}
        return cls(
            language,
            game.setup.options.time_zone,
            teams,
            game.town.street_names,
            game.rules,
            theme,
            game.round,
            f"/games/{game.id}/pictures/",
            {symbol: look for symbol, look in looks.items() if look and (look.emblem or look.picture)},
            adults={str(each.actor): each.name for each in game.links if each.name},
            game_id=game.id,
        )

    @cached_property
    def own_words(self) -> OwnWords:
        return OwnWords.of(self.theme, self.rules)

    @cached_property
    def edition(self) -> int:
        """Changes with whatever of the theme a live page holds outside its changing part."""
        looks = [(key, rank.symbol, rank.picture) for key, rank in self.rules.ranks.items()]
        values = sorted(self.rules.in_round(self.round).street_values.items())
        return crc32(
            repr(
                (self.own_words, self.theme.story, self.theme.picture, sorted(self.team_looks.items()), looks, values)
            ).encode()
        )

    def gettext(self, message: str) -> str:
        """In the theme's words for captain, squad and hub. A sentence with parameters is ready for `%`."""
        return self.own_words.gettext(self.language, message, _keep_percent if "%(" in message else str)

    def ngettext(self, one: str, many: str, count: int) -> str:
        return self.own_words.ngettext(self.language, one, many, count, _keep_percent if "%(" in many else str)

    def word(self, key: str) -> str:
        """For "captain", "squad" or "hub", in the nominative."""
        return self.own_words.word(key, self.language)

    def team(self, team: str) -> str:
        return self.teams.get(team, team)

    def street(self, street: str) -> str:
        return self.streets.get(street, street)

    def streets_in_order(self) -> list[tuple[str, str]]:
        """Each street's id and name."""
        return sorted(self.streets.items(), key=lambda street: alphabetical(street[1]))

    def owner(self, team: str | None) -> str:
        return self.team(team) if team else self.gettext("nobody")

    def points(self, points: int) -> str:
        """With a sign."""
        words = self.ngettext("%(num)d point", "%(num)d points", abs(points))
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
        if not is_card(card, self.rules.ranks):
            return card
        rank = self._own_or_classic(self.rules.ranks[rank_of(card)].name, terms.RANKS.get(rank_of(card)))
        return rank if "-" not in card else f"{rank}\N{NO-BREAK SPACE}#{number_of(card)}"

    @property
    def ranks(self) -> list[str]:
        return list(self.rules.ranks)

    def values(self, card: str) -> tuple[str, str]:
        """Attack and defence as the card prints them, such as "7" or "2+n"."""
        face = card_face(self.rules.in_round(self.round), rank_of(card))
        return face.attack, face.defence

    def rule(self, card: str) -> str:
        """What the card can do: a sentence or two for each ability."""
        return " ".join(map(self.gettext, card_face(self.rules.in_round(self.round), rank_of(card)).abilities))

    def knacks(self, card: str) -> str:
        """The same in a few words."""
        abilities = self.rules.in_round(self.round).ranks[rank_of(card)].abilities
        return ", ".join(self.gettext(ABILITIES[each].label) for each in abilities)

    def house_rule(self, switch: str) -> str:
        return self.gettext(house_rule(self.rules, switch))

    def result(self, fight: Fight, reader: str | None = None) -> str:
        return plain_result(fight, self, reader)

    def actor(self, actor: Actor | str) -> str:
        role, _, seat = str(actor).partition("/")
        if role == "captain":
            return self.gettext("Captain (%(team)s)") % {"team": self.team(seat)}
        if role == "player":
            return self.player(seat)
        if role in ("referee", "marshal"):
            title = self.gettext("Referee %(number)s") if role == "referee" else self.gettext("Marshal %(number)s")
            name = self.adults.get(str(actor))
            return title % {"number": seat} + (f" ({name})" if name else "")
        return self.gettext("Organiser") if role == "organiser" else self.gettext("Server")

    def action(self, action: str) -> str:
        """Of a line in the log, or the kind of an amendment."""
        return self.gettext(log.ACTIONS.get(log.KIND_ACTIONS.get(action, action), log.OTHER_ACTION))

    def event(self, event: str) -> str:
        special = self.rules.specials.get(event)
        return self._own_or_classic(special.name, terms.EVENTS.get(event)) if special else event

    def story(self, event: str) -> str:
        """The organiser's text for a special round, if it has one."""
        return self.rules.specials[event].text

    def rules_of(self, event: str) -> Rules:
        """A special round that is being played keeps its effects, whatever has been set for later ones."""
        return self.rules.in_round(self.round) if event == self.rules.event_in(self.round) else self.rules

    def event_picture(self, event: str) -> str:
        """Its address, or nothing."""
        picture = self.rules.specials[event].picture
        return self.picture(picture) if picture else ""

    def picture(self, picture: str) -> str:
        return (
            self.pictures_at + picture if self.pictures_at else f"data:image/webp;base64,{self.theme.pictures[picture]}"
        )

    def effect(self, event: str, about: str | None = None) -> str:
        """What a special round changes, or only what it changes for one rank. It is empty if that is nothing."""
        rules = self.rules_of(event)
        if is_classic(rules):
            return self.gettext(terms.EVENT_EFFECTS[event])
        return " ".join(
            self.gettext(sentence) % (params | {"rank": self.card(params["rank"] or "")})
            if "%(" in sentence
            else self.gettext(sentence)
            for sentence, params in effect_sentences(rules, event, about)
        )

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
        if isinstance(value, Event) or key == "event":
            return self.event(str(value))
        namers = {"team": self.team, "street": self.street, "player": self.player, "card": self.card}
        return namers[key](str(value)) if key in namers else value

    def _own_or_classic(self, name: str, classic: str | None) -> str:
        return translations(self.language).gettext(name) if name == classic else name


def _keep_percent(word: str) -> str:
    return word.replace("%", "%%")
