"""Ranks and special rounds as scenarios, requests and theme files write them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from app.reading import NOT_BOOLEAN, Identifier, ShortName, tidy
from app.refusals import InvalidError
from app.rules import classic
from app.rules.abilities import ABILITIES
from app.rules.effects import EFFECTS
from app.rules.effects.effect import Effect
from app.rules.house_rules import Rules
from app.rules.rank_rule import SYMBOLS, RankRule
from app.rules.special import Special

MAX_RANKS = MAX_SPECIALS = MAX_EFFECTS = 30
MAX_STRENGTH = 99
MAX_TIMES = 9
MAX_TEXT = 600

Id = Annotated[str, StringConstraints(pattern=r"^[a-z_]{1,40}$")]
Value = Annotated[int, Field(ge=0, le=MAX_STRENGTH), NOT_BOOLEAN]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), BeforeValidator(tidy)]


def _one_of(choices: Iterable[str]) -> Any:
    """For OpenAPI. The check is `require_choice`, whose message names the stranger."""
    return Field(json_schema_extra={"enum": [*choices]})


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RankInput(Entry):
    """A built-in rank keeps what is left out. A new one needs `name`, `attack` and `defence`."""

    name: ShortName | None = None
    attack: Value | None = None
    defence: Value | None = None
    abilities: Annotated[list[Annotated[Identifier, _one_of(ABILITIES)]], Field(max_length=20)] | None = None
    symbol: Annotated[Identifier, _one_of(SYMBOLS)] | None = None

    def to_rank(self, base: RankRule | None, place: str) -> RankRule:
        given = self.model_dump(exclude_none=True)
        for ability in self.abilities or ():
            require_choice(f"{place}.abilities", ability, ABILITIES)
        if self.abilities is not None:
            given["abilities"] = tuple(each for each in ABILITIES if each in self.abilities)
        if self.symbol:
            require_choice(f"{place}.symbol", self.symbol, SYMBOLS)
        if base:
            return replace(base, **given)
        _require_keys(place, given, ("name", "attack", "defence"))
        return RankRule(**given)


class EffectInput(Entry):
    effect: Annotated[Identifier, _one_of(EFFECTS)]
    rank: Identifier | None = None
    attack: Value | None = None
    defence: Value | None = None
    times: Annotated[int, Field(ge=0, le=MAX_TIMES), NOT_BOOLEAN] | None = None

    def to_effect(self, place: str) -> Effect:
        require_choice(f"{place}.effect", self.effect, EFFECTS)
        kind, given = EFFECTS[self.effect], self.model_dump(exclude_none=True)
        _require_keys(place, given, kind.needs)
        for key in given:
            if key not in ("effect", *kind.needs, *kind.may_have):
                raise InvalidError("field_unknown", field=f"{place}.{key}")
        return Effect(**given)


class SpecialInput(Entry):
    """A built-in special round keeps what is left out. A new one needs `name`."""

    name: ShortName | None = None
    text: Text | None = None
    effects: Annotated[list[EffectInput], Field(max_length=MAX_EFFECTS)] | None = None

    def to_special(self, base: Special | None, place: str) -> Special:
        given = self.model_dump(exclude_none=True)
        if self.effects is not None:
            given["effects"] = tuple(each.to_effect(f"{place}.effects[{n}]") for n, each in enumerate(self.effects))
        if base:
            return replace(base, **given)
        _require_keys(place, given, ("name",))
        return Special(**given)


def merged_ranks(entries: Mapping[str, RankInput | None], place: str) -> dict[str, RankRule]:
    """The built-in ones with these changes, and then the new ones. None removes one."""
    own = {key: each and each.to_rank(classic.RANKS.get(key), f"{place}ranks.{key}") for key, each in entries.items()}
    return {key: rank for key, rank in {**classic.RANKS, **own}.items() if rank}


def merged_specials(entries: Mapping[str, SpecialInput | None], place: str) -> dict[str, Special]:
    own = {
        key: each and each.to_special(classic.SPECIALS.get(key), f"{place}specials.{key}")
        for key, each in entries.items()
    }
    return {key: special for key, special in {**classic.SPECIALS, **own}.items() if special}


def entries_of(rules: Rules) -> dict[str, Any]:
    """Ranks, special rounds, deck and schedule in full, as they would be entered. Pictures are left out."""
    ranks = {key: {**_given(rank), "abilities": list(rank.abilities)} for key, rank in rules.ranks.items()}
    specials = {
        key: {**_given(special), "effects": list(map(_given, special.effects))}
        for key, special in rules.specials.items()
    }
    return {
        "ranks": ranks | {key: None for key in classic.RANKS if key not in ranks},
        "deck": list(rules.deck),
        "specials": specials | {key: None for key in classic.SPECIALS if key not in specials},
        "events": {str(number): str(event) for number, event in sorted(rules.events.items())},
    }


def _given(part: RankRule | Special | Effect) -> dict[str, Any]:
    return {key: value for key, value in asdict(part).items() if value is not None and key != "picture"}


def check_references(rules: Rules, place: str = "") -> None:
    """The deck, the effects and the schedule name only what these rules have, and no effect stands twice (S1)."""
    for key, entries, most in (("ranks", rules.ranks, MAX_RANKS), ("specials", rules.specials, MAX_SPECIALS)):
        if len(entries) > most:
            raise InvalidError("field_too_many", field=place + key, limit=most)
    if not rules.ranks:
        raise InvalidError("field_too_few", field=f"{place}ranks", limit=1)
    for index, rank in enumerate(rules.deck):
        require_rank(f"{place}deck[{index}]", rank, rules)
    for key, special in rules.specials.items():
        for index, effect in enumerate(special.effects):
            field = f"{place}specials.{key}.effects[{index}]"
            if effect.rank is not None:
                require_rank(f"{field}.rank", effect.rank, rules)
            if any((each.effect, each.rank) == (effect.effect, effect.rank) for each in special.effects[:index]):
                raise InvalidError("effect_twice", field=field)
    for number, event in rules.events.items():
        require_special(f"{place}events.{number}", event, rules)


def require_rank(field: str, rank: str, rules: Rules) -> None:
    if rank not in rules.ranks and rank in classic.RANKS:
        raise InvalidError("rank_removed", field=field, name=rank)
    require_choice(field, rank, rules.ranks)


def require_special(field: str, event: str, rules: Rules) -> None:
    if event not in rules.specials and event in classic.SPECIALS:
        raise InvalidError("special_removed", field=field, name=event)
    require_choice(field, event, rules.specials)


def require_choice(field: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        stranger = InvalidError("field_not_a_choice", field=field, choices=", ".join(f"'{each}'" for each in choices))
        raise stranger.inside("unknown_value", value=(value if value.isprintable() else ascii(value))[:60])


def _require_keys(place: str, given: Mapping[str, object], keys: Iterable[str]) -> None:
    for key in keys:
        if key not in given:
            raise InvalidError("field_missing", field=f"{place}.{key}")
