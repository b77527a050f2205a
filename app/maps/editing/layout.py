"""What the editor changes. Unlike a board it may be unfinished, and it keeps the streets that are out of play."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from app.maps.board_file import (
    MAX_METRES,
    MAX_STREETS,
    Backdrop,
    BoardFile,
    Hub,
    Junction,
    Metres,
    Origin,
    Part,
    Ring,
    Street,
    parse_board,
)
from app.reading import Identifier, Name, Sentence
from app.refusals import InvalidError


class LooseHub(Part):
    name: Name
    streets: tuple[Identifier, ...] = ()
    area: Ring | None = None


class PictureFrame(Part):
    """Where the picture to draw over lies."""

    left: Metres
    top: Metres
    width: float = Field(gt=0, le=MAX_METRES)
    height: float = Field(gt=0, le=MAX_METRES)


class Omission(Part):
    """A street that the import left out. One with an id is in the layout, and can be brought into play."""

    name: Name
    why: Literal["private", "indoors", "no_walking", "stub", "unreachable"]
    street: Identifier | None = None


class Layout(Part):
    """Every street has geometry. `junctions` and the hub also list excluded streets, ready for their return."""

    name: Name
    credit: Sentence | None = None
    origin: Origin | None = None
    schematic: bool = False
    hub: LooseHub
    streets: tuple[Street, ...] = Field(default=(), max_length=2 * MAX_STREETS)
    junctions: tuple[Junction, ...] = Field(default=(), max_length=10 * MAX_STREETS)
    excluded: tuple[Identifier, ...] = ()
    omissions: tuple[Omission, ...] = ()
    picture: PictureFrame | None = None

    @cached_property
    def in_play(self) -> dict[str, Street]:
        excluded = set(self.excluded)
        return {street.id: street for street in self.streets if street.id not in excluded}

    @property
    def is_playable(self) -> bool:
        return any(street in self.in_play for street in self.hub.streets)

    @property
    def has_hub(self) -> bool:
        """A picture begins with none."""
        return self.hub.area is not None or self.picture is None

    def street(self, street_id: str) -> Street:
        for street in self.streets:
            if street.id == street_id:
                return street
        raise InvalidError("unknown_street", name=street_id)

    def playing(self, junction: Junction) -> Junction | None:
        """The junction without its excluded streets; None if that leaves nothing to join."""
        streets = tuple(street for street in junction.streets if street in self.in_play)
        return Junction(streets=streets, at=junction.at) if len(streets) > 1 else None

    def changed(self, **parts: Any) -> "Layout":
        return Layout.model_construct(**{**{key: getattr(self, key) for key in Layout.model_fields}, **parts})

    def with_street(self, street_id: str, **parts: Any) -> "Layout":
        new = self.street(street_id).model_copy(update=parts)
        return self.changed(streets=tuple(new if street.id == street_id else street for street in self.streets))

    def with_hub(self, **parts: Any) -> "Layout":
        return self.changed(hub=self.hub.model_copy(update=parts))

    def board_keys(self, backdrop: Backdrop | None = None) -> dict[str, Any]:
        """What is in play, in the board's format."""
        entering = [street for street in self.hub.streets if street in self.in_play]
        return {
            **self.model_dump(include={"name", "credit", "origin", "schematic"}),
            "hub": {**self.hub.model_dump(), "streets": entering},
            "streets": list(self.in_play.values()),
            "junctions": list(filter(None, map(self.playing, self.junctions))),
            "backdrop": backdrop,
        }

    def as_draft(self) -> BoardFile:
        """The board as far as it goes, to be checked. It may have no streets, or none that enters the hub."""
        keys = self.board_keys()
        return BoardFile.model_construct(**{**keys, "hub": Hub.model_construct(**keys["hub"])})

    def as_board(self, backdrop: Backdrop | None = None) -> BoardFile:
        if not self.is_playable:
            raise InvalidError("board_unfinished", name=self.name)
        return parse_board(self.board_keys(backdrop))


@dataclass(frozen=True)
class Workpiece:
    """A layout with what lies behind it. `picture` is a JPEG that this program encoded."""

    layout: Layout
    backdrop: Backdrop | None = None
    picture: bytes | None = None
