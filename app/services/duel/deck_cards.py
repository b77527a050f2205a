"""Each kind of card as a deck file spells it."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from app.duel.cards import Colour, Effect, Face, Mission, Name, Robot, Target
from app.reading import ShortName
from app.refusals import InvalidError

MAX_POWER = 99
_WITH_AMOUNT = (Effect.BONUS, Effect.COLOUR_BONUS, Effect.LONE_BONUS)
_WITH_COLOUR = (Effect.COLOUR_BONUS, Effect.EXTRA_COLOUR)


def _keyword(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _not_boolean(value: object) -> object:
    """Pydantic would read true as 1."""
    return str(value) if isinstance(value, bool) else value


class Entry(BaseModel):
    # A misspelt key would otherwise change a card without a word.
    model_config = ConfigDict(extra="forbid")


class NameEntry(Entry):
    en: ShortName
    cs: ShortName

    def as_name(self) -> Name:
        return Name(self.en, self.cs)


Named = Annotated[NameEntry, BeforeValidator(lambda name: name if isinstance(name, dict) else {"en": name, "cs": name})]
Whole = Annotated[int, BeforeValidator(_not_boolean)]
OneColour = Annotated[Colour, BeforeValidator(_keyword)]
Colours = Annotated[list[OneColour], Field(min_length=1)]
Emblem = Annotated[Literal["anvil", "lighthouse", "gear", "shield"], BeforeValidator(_keyword)]


class RobotEntry(Entry):
    name: Named
    low: Whole = Field(ge=0, le=MAX_POWER)
    high: Whole = Field(ge=1, le=MAX_POWER)
    colours: Colours

    def as_robot(self, number: int) -> Robot:
        if self.high < self.low:
            raise InvalidError("duel_deck_high_below_low", low=self.low, high=self.high)
        return Robot(number, self.name.as_name(), self.low, self.high, _each_once("colours", self.colours))


class FaceEntry(Entry):
    name: Named
    needs: Colours

    def as_face(self) -> Face:
        return Face(self.name.as_name(), _each_once("needs", self.needs))


class MissionEntry(Entry):
    name: Named
    effect: Annotated[Effect, BeforeValidator(_keyword)]
    target: Annotated[Target, BeforeValidator(_keyword)] = Field(default=Target.EVERYONE, alias="for")
    amount: Whole | None = Field(default=None, ge=1, le=MAX_POWER)
    colour: OneColour | None = None

    def as_mission(self) -> Mission:
        for field, value, effects in (("amount", self.amount, _WITH_AMOUNT), ("colour", self.colour, _WITH_COLOUR)):
            if value is None and self.effect in effects:
                raise InvalidError("field_missing", field=field)
            if value is not None and self.effect not in effects:
                raise InvalidError("duel_deck_field_unused", field=field, effect=self.effect.value)
        return Mission(self.name.as_name(), self.effect, self.target, self.amount or 0, self.colour)


def _each_once(field: str, colours: list[Colour]) -> frozenset[Colour]:
    if len(set(colours)) < len(colours):
        raise InvalidError("duel_deck_colour_twice", field=field)
    return frozenset(colours)
