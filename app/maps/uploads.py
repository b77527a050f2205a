"""Whatever file an organiser brings to the library, told by its content."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from app.maps.checks import streets_needed
from app.maps.editing.layout import Workpiece
from app.maps.editing.starting import from_import, from_picture
from app.maps.editing.whole_file import read_whole
from app.maps.geometry import XY
from app.maps.importing import Options, import_board
from app.maps.importing.enlarging import Offer, TooSmall, offers_for
from app.maps.importing.overview import Overview, overview_of
from app.maps.pictures import is_other_picture, is_picture, read_picture
from app.reading import read_file
from app.refusals import InvalidError


@dataclass(frozen=True)
class Tracing:
    """What must be known of a picture before streets are drawn over it."""

    name: str
    hub: str
    metres: float


def examine(file: Path, centre: XY | None = None) -> Workpiece | Overview | None:
    """A board is ready as it is. Map data gives an overview, and a sound picture None: both need answers first."""
    raw = read_file(file)
    if is_picture(raw):
        read_picture(raw)
        return None
    if is_other_picture(raw):
        raise InvalidError("picture_format_unknown")
    if _begins_like_a_board(raw[:4096]):
        return read_whole(raw)
    try:
        return overview_of(raw, centre)
    except InvalidError as refusal:
        if refusal.code != "map_is_board":
            raise
    return read_whole(raw)


def _begins_like_a_board(head: bytes) -> bool:
    """Then its limits hold before it is parsed. Map data may be three times as large."""
    is_map_data = b'"elements"' in head or b'"features"' in head or b'"geometry"' in head
    return head.startswith(b"{") and b'"hub"' in head and b'"streets"' in head and not is_map_data


def make_workpiece(file: Path, answers: Options | Tracing) -> Workpiece:
    raw = read_file(file)
    if isinstance(answers, Tracing):
        return from_picture(read_picture(raw), answers.name, answers.hub, answers.metres)
    return from_import(import_board(raw, answers))


def make_for_teams(
    file: Path, options: Options, teams: int, path_words: Mapping[str, str], largest_radius: float
) -> Workpiece | TooSmall:
    """A board that is too small for them is held back only if the file can give a larger one."""
    piece = make_workpiece(file, options)
    streets = len(piece.layout.in_play)
    offers = offers_for(read_file(file), options, streets, streets_needed(teams), path_words, largest_radius)
    return TooSmall(Offer(round(options.radius), False, streets), offers) if offers else piece
