"""The board as it is stored and exchanged."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import cachetools.func
from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator

from app.reading import (
    NOT_BOOLEAN,
    Identifier,
    Name,
    Sentence,
    check_values,
    decode_text,
    parse_json,
    read_file,
    validate,
)
from app.refusals import InvalidError, TooLargeError
from app.resources import shipped
from app.rules.board import Board
from app.upgrades import BOARD

FORMAT = BOARD.version
MAX_STREETS = 1000
MAX_VALUE = 9
MAX_POINTS = 200_000
MAX_METRES = 20_000
MAX_BOARD_BYTES = 20_000_000

Metres = Annotated[float, Field(ge=-MAX_METRES, le=MAX_METRES)]
# East and south of the hub, the way that screens and pictures count.
Point = tuple[Metres, Metres]
Line = Annotated[tuple[Point, ...], Field(min_length=2, max_length=MAX_POINTS)]
Ring = Annotated[tuple[Point, ...], Field(min_length=3, max_length=MAX_POINTS)]
# An outline, then its holes.
Shape = Annotated[tuple[Ring, ...], Field(min_length=1, max_length=MAX_POINTS)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Street(Part):
    id: Identifier
    name: Name
    kind: Literal["street", "square"] = "street"
    teleport: bool = False
    busy: bool = False
    lines: tuple[Line, ...] = ()
    area: Ring | None = None
    spot: Point | None = None
    # V1. Written only where it is not 1, so that a board without values stays the file that it was.
    value: Annotated[int, Field(ge=0, le=MAX_VALUE), NOT_BOOLEAN] = Field(
        default=1, exclude_if=lambda value: value == 1
    )


class Hub(Part):
    name: Name
    streets: tuple[Identifier, ...] = Field(min_length=1, max_length=MAX_STREETS)
    area: Ring | None = None


class Junction(Part):
    streets: tuple[Identifier, ...] = Field(min_length=2, max_length=MAX_STREETS)
    at: Point | None = None


class Backdrop(Part):
    """Scenery, which has no part in the game. `lanes` are ways that nobody can own."""

    blocks: tuple[Shape, ...] = ()
    buildings: tuple[Shape, ...] = ()
    landmarks: tuple[Shape, ...] = ()
    water: tuple[Shape, ...] = ()
    parks: tuple[Shape, ...] = ()
    lanes: tuple[Line, ...] = ()


class Origin(Part):
    """Where on Earth the point [0, 0] lies."""

    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)


class BoardFile(Part):
    format: int = Field(default=FORMAT, ge=1)
    name: Name
    credit: Sentence | None = None
    origin: Origin | None = None
    # Its geometry was invented, so its lengths mean nothing.
    schematic: bool = False
    hub: Hub
    streets: tuple[Street, ...] = Field(min_length=1, max_length=MAX_STREETS)
    junctions: tuple[Junction, ...] = Field(default=(), max_length=10 * MAX_STREETS)
    backdrop: Backdrop | None = None

    @field_validator("format")
    @classmethod
    def _as_upgraded(cls, version: int) -> int:
        return max(version, FORMAT)

    @field_serializer("format")
    def _oldest_that_says_it(self, version: int) -> int:
        """Format 2 only added values, so a board without them still opens on a server that knows just 1."""
        return 1 if version == 2 and not self.street_values else version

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

    @cached_property
    def street_values(self) -> dict[str, int]:
        """Of the streets that are not worth 1."""
        return {street.id: street.value for street in self.streets if street.value != 1}

    def with_values(self, values: Mapping[str, int]) -> Self:
        """Every street that is not listed is worth 1."""
        streets = tuple(street.model_copy(update={"value": values.get(street.id, 1)}) for street in self.streets)
        return self if streets == self.streets else self.model_copy(update={"streets": streets})

    @cached_property
    def _sums(self) -> tuple[int, str]:
        """Worked out once, whereas hashing every point anew would slow each page that shows the board."""
        content = self.model_dump_json().encode()
        return zlib.crc32(content), hashlib.sha256(content).hexdigest()

    @property
    def fingerprint(self) -> int:
        return self._sums[0]

    @property
    def digest(self) -> str:
        """Unlike the fingerprint, no two boards share it."""
        return self._sums[1]

    @cached_property
    def point_count(self) -> int:
        return _count_points(self)

    def __hash__(self) -> int:
        return self.fingerprint

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Without what was cached, which the update may make untrue."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy

    @property
    def is_drawn(self) -> bool:
        return all(street.lines or street.area for street in self.streets)

    @property
    def is_to_scale(self) -> bool:
        return self.is_drawn and not self.schematic


def parse_board(value: object) -> BoardFile:
    """A board from parsed JSON, with every reference checked."""
    # A later format may have changed any other key, so its number is looked at first.
    version = value.get("format") if isinstance(value, dict) else None
    if isinstance(version, int | float) and version > FORMAT:
        raise InvalidError("board_too_new", found=version, known=FORMAT)
    if isinstance(value, dict) and isinstance(version, int) and 1 <= version < FORMAT:
        value = deepcopy(value) | {"format": FORMAT}
        BOARD.upgrade("board_file", value, version)
    town = validate(BoardFile, value)
    if town.format > FORMAT:
        raise InvalidError("board_too_new", found=town.format, known=FORMAT)
    if town.point_count > MAX_POINTS:
        raise TooLargeError("board_too_detailed", limit=MAX_POINTS)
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


def _count_points(town: BoardFile) -> int:
    runs = [town.hub.area or ()]
    for street in town.streets:
        runs += [*street.lines, street.area or ()]
    if scenery := town.backdrop:
        shapes = (*scenery.blocks, *scenery.buildings, *scenery.landmarks, *scenery.water, *scenery.parks)
        runs += [*scenery.lanes, *(ring for shape in shapes for ring in shape)]
    return sum(map(len, runs))


def read_board(raw: bytes) -> BoardFile:
    if len(raw) > MAX_BOARD_BYTES:
        raise TooLargeError("board_too_large", limit=MAX_BOARD_BYTES // 1_000_000)
    check_values(raw)
    return parse_board(parse_json(decode_text(raw)))


@cachetools.func.lru_cache(None)
def demo_board() -> BoardFile:
    return read_board(read_file(shipped("data") / "city_map.json"))
