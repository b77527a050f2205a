"""The board as it is stored and exchanged."""

from collections import Counter
from functools import cache, cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.reading import Identifier, Name, decode_text, parse_json, read_file, validate
from app.refusals import InvalidError
from app.resources import shipped
from app.rules.board import Board

MAX_STREETS = 1000


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Street(Part):
    id: Identifier
    name: Name
    kind: Literal["street", "square"] = "street"
    teleport: bool = False


class Hub(Part):
    name: Name
    streets: tuple[Identifier, ...] = Field(min_length=1, max_length=MAX_STREETS)


class Junction(Part):
    streets: tuple[Identifier, ...] = Field(min_length=2, max_length=MAX_STREETS)


class BoardFile(Part):
    name: Name
    hub: Hub
    streets: tuple[Street, ...] = Field(min_length=1, max_length=MAX_STREETS)
    junctions: tuple[Junction, ...] = Field(default=(), max_length=10 * MAX_STREETS)

    @cached_property
    def board(self) -> Board:
        return Board.from_junctions(
            streets=(street.id for street in self.streets),
            hub_streets=self.hub.streets,
            junctions=(junction.streets for junction in self.junctions),
            teleports=(street.id for street in self.streets if street.teleport),
        )

    @cached_property
    def street_names(self) -> dict[str, str]:
        return {street.id: street.name for street in self.streets}


def parse_board(value: object) -> BoardFile:
    """A board from parsed JSON, with every reference checked."""
    town = validate(BoardFile, value)
    for street, count in Counter(street.id for street in town.streets).items():
        if count > 1:
            raise InvalidError("street_id_twice", name=street)
    for street in town.hub.streets:
        if street not in town.street_names:
            raise InvalidError("hub_street_unknown", name=street)
    for number, junction in enumerate(town.junctions, 1):
        for street in junction.streets:
            if street not in town.street_names:
                raise InvalidError("junction_street_unknown", name=street, number=number)
    return town


def read_board(raw: bytes) -> BoardFile:
    return parse_board(parse_json(decode_text(raw)))


@cache
def demo_board() -> BoardFile:
    return read_board(read_file(shipped("data") / "city_map.json"))
