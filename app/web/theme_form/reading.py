"""Reads a draft into a theme, and notes every fault at its field.

A field with a fault gets a stand-in, so that the cards beside the form can be drawn whatever was typed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.maps.board_file import MAX_STREETS, MAX_VALUE
from app.models.theme import TeamLook, Theme, Variant
from app.reading import SHORT_NAME_LENGTH, tidy
from app.rules import classic
from app.rules.abilities import ABILITIES
from app.rules.effects import EFFECTS
from app.rules.effects.effect import Effect
from app.rules.house_rules import CLASSIC, Rules
from app.rules.rank_rule import SYMBOLS, RankRule
from app.rules.special import Special
from app.services.core.input_shapes import MAX_DECK, MAX_ROUNDS
from app.services.core.rule_shapes import MAX_EFFECTS, MAX_STRENGTH, MAX_TEXT, MAX_TIMES
from app.services.teams.assembling import COLOURS
from app.services.themes.theme_file import MAX_STORY, paragraphs, twins
from app.web.theme_form.draft import Draft
from app.words import themes as words
from app.words.catalogue import N_
from app.words.names import Names
from app.words.terms import TEAM_NAMES

MAX_TITLE = 120
MAX_TICKS = 20
_REMOVED = N_("the rank “%(name)s” was removed. Choose another, or put it back.")


@dataclass(frozen=True, slots=True)
class Fault:
    field: str
    text: str


class Reading:
    """`pictures` are those that the draft may name."""

    def __init__(self, draft: Draft, names: Names, pictures: Mapping[str, str]) -> None:
        self._draft, self._names, self._pictures = draft, names, pictures
        self.faults: list[Fault] = []
        theme = self._theme()
        self._ranks = {key: self._rank(key) for key in draft.kept("rank")}
        if not self._ranks:
            self.note("ranks", N_("there must be at least one."))
        deck = self._deck()
        specials = {key: self._special(key) for key in draft.kept("special")}
        for kind, parts in (("rank", self._ranks), ("special", specials)):
            self._check_distinct(kind, list(parts))
        rounds = self._number("rounds", 1, MAX_ROUNDS, CLASSIC.rounds)
        events = {n: event for n in range(1, rounds + 1) if (event := draft.get(f"event.{n}")) in specials}
        rules = Rules(rounds, events, ranks=self._ranks, specials=specials, deck=deck)
        used = Variant(theme, rules).used_pictures
        self.variant = Variant(replace(theme, pictures={each: pictures[each] for each in used}), rules)

    def note(self, field: str, sentence: str, **params: object) -> None:
        self.say(field, self._names.gettext(sentence) % params)

    def say(self, field: str, text: str) -> None:
        self.faults.append(Fault(field, f"{self._label(field)}: {text}"))

    def _label(self, field: str) -> str:
        """As the form shows it, such as "Berserk, attack"."""
        say, (kind, *rest) = self._names.gettext, field.split(".")
        if kind == "deck" and rest:
            return self._names.gettext("Deck, player %(number)s") % {"number": rest[0]}
        if kind == "street":
            return str(tidy(self._draft.all("street")[int(rest[0])]))[:MAX_TITLE]
        label = say(words.FIELDS.get(rest[-1] if rest else kind, words.FIELDS["effect"]))
        if not rest:
            return label
        nameless = TEAM_NAMES.get(rest[0], words.FIELDS.get(kind, ""))
        return f"{self._name_of(kind, rest[0]) or say(nameless)} – {label.lower()}"

    def _name_of(self, kind: str, key: str) -> str:
        return str(tidy(self._draft.get(f"{kind}.{key}.name")))[:SHORT_NAME_LENGTH]

    def _text(self, field: str, limit: int, *, needed: bool = False) -> str:
        text = str((paragraphs if field == "story" else tidy)(self._draft.get(field)))
        if needed and not text:
            self.note(field, N_("fill this in."))
        elif len(text) > limit:
            self.note(field, N_("this is too long; the most characters allowed is %(limit)s."), limit=limit)
        return text[:limit]

    def _number(self, field: str, least: int, most: int, stand_in: int = 0, typed: str | None = None) -> int:
        text = (self._draft.get(field) if typed is None else typed).strip()
        if text.isdecimal() and len(text) < 9 and least <= int(text) <= most:
            return int(text)
        self.note(field, N_("enter a whole number from %(least)s to %(most)s."), least=least, most=most)
        return stand_in

    def _choice(self, field: str, typed: str, choices: Mapping[str, object] | tuple[str, ...]) -> str | None:
        if typed and typed not in choices:
            self.note(field, N_("“%(value)s” is not known."), value=str(tidy(typed))[:SHORT_NAME_LENGTH])
        return typed if typed in choices else None

    def _picture(self, field: str) -> str | None:
        picture = self._draft.get(field)
        if picture and picture not in self._pictures:
            self.note(field, N_("it is no longer here. Choose it again."))
        return picture if picture in self._pictures else None

    def _theme(self) -> Theme:
        title, story = self._text("title", MAX_TITLE, needed=True), self._text("story", MAX_STORY)
        captain, squad, hub = (self._text(key, SHORT_NAME_LENGTH) for key in ("captain", "squad", "hub"))
        teams: dict[str, TeamLook] = {
            colour: look for colour in COLOURS if (look := self._team(f"team.{colour}.")) != TeamLook()
        }
        for colour, part in twins(teams):
            self.note(f"team.{colour}.{part}", N_("another team has the same."))
        streets = {
            key: self._number(f"street.{index}", 0, MAX_VALUE, 1, typed)
            for index, (street, typed) in enumerate(self._draft.streets[:MAX_STREETS])
            if (key := str(tidy(street)))
        }
        return Theme(title, story, self._picture("picture"), captain, squad, hub, teams, streets=streets)

    def _team(self, place: str) -> TeamLook:
        emblem = self._choice(place + "emblem", self._draft.get(place + "emblem"), SYMBOLS)
        return TeamLook(self._text(place + "name", SHORT_NAME_LENGTH), emblem, self._picture(place + "picture"))

    def _name(self, place: str, usual: RankRule | Special | None) -> str:
        """A classic name that was left alone stays translatable."""
        name = self._text(place + "name", SHORT_NAME_LENGTH, needed=True)
        return usual.name if usual and name == Names(self._names.language).gettext(usual.name) else name or "?"

    def _rank(self, key: str) -> RankRule:
        place = f"rank.{key}."
        name = self._name(place, classic.RANKS.get(key))
        attack, defence = (self._number(place + side, 0, MAX_STRENGTH) for side in ("attack", "defence"))
        ticked = [
            self._choice(place + "abilities", each, ABILITIES)
            for each in self._draft.all(place + "abilities")[:MAX_TICKS]
        ]
        symbol = self._choice(place + "symbol", self._draft.get(place + "symbol"), SYMBOLS) or "shield"
        abilities = tuple(each for each in ABILITIES if each in ticked)
        return RankRule(name, attack, defence, abilities, symbol, self._picture(place + "picture"))

    def _is_rank(self, field: str, key: str) -> bool:
        if key not in self._ranks:
            self.note(field, _REMOVED, name=self._name_of("rank", key) or str(tidy(key))[:SHORT_NAME_LENGTH])
        return key in self._ranks

    def _deck(self) -> tuple[str, ...]:
        seats = self._draft.all("deck")[:MAX_DECK]
        if not seats:
            self.note("deck", N_("there must be at least one."))
        return tuple(rank for seat, rank in enumerate(seats, 1) if self._is_rank(f"deck.{seat}", rank))

    def _special(self, key: str) -> Special:
        place = f"special.{key}."
        name, text = self._name(place, classic.SPECIALS.get(key)), self._text(place + "text", MAX_TEXT)
        effects: list[Effect] = []
        for row in self._draft.ids(place + "effects", MAX_EFFECTS):
            effect = self._effect(f"{place}{row}.")
            if effect and any((each.effect, each.rank) == (effect.effect, effect.rank) for each in effects):
                self.note(f"{place}{row}.effect", N_("this special round has it already."))
            elif effect:
                effects.append(effect)
        return Special(name, text, tuple(effects), self._picture(place + "picture"))

    def _effect(self, place: str) -> Effect | None:
        chosen = self._choice(place + "effect", self._draft.get(place + "effect") or "?", EFFECTS)
        if chosen is None:
            return None
        kind, rank = EFFECTS[chosen], self._draft.get(place + "rank")
        if "rank" in kind.needs and not self._is_rank(place + "rank", rank):
            return None
        given = (*kind.needs, *(key for key in kind.may_have if self._draft.get(place + key).strip()))
        limits = {"attack": MAX_STRENGTH, "defence": MAX_STRENGTH, "times": MAX_TIMES}
        numbers = {key: self._number(place + key, 0, limits[key]) for key in given if key in limits}
        return Effect(chosen, rank if "rank" in given else None, **numbers)

    def _check_distinct(self, kind: str, keys: list[str]) -> None:
        names = [self._name_of(kind, key).casefold() for key in keys]
        for index, key in enumerate(keys):
            if names[index] and names[index] in names[:index]:
                self.note(f"{kind}.{key}.name", N_("another one has the same."))
