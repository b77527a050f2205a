"""Where the map and its scale bar lie on a sheet. Lengths are millimetres."""

import re
from dataclasses import dataclass

from app.maps.board_file import BoardFile
from app.maps.drawing import map_scale, map_svg

# What is left of A4 between the margins, the heading and the legend.
UPRIGHT, WIDE = (190, 236), (277, 159)
LONGEST_BAR = 45
ROUND_METRES = [step * 10**power for power in range(-1, 5) for step in (1, 2, 5)]


@dataclass(frozen=True, slots=True)
class ScaleBar:
    metres: float
    length: float


@dataclass(frozen=True, slots=True)
class MapFrame:
    is_wide: bool
    width: int
    height: int
    # None for a schematic, whose lengths mean nothing.
    bar: ScaleBar | None
    has_north: bool


def frame_for(town: BoardFile) -> MapFrame:
    """Turns the sheet the way in which the town comes out larger."""
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', map_svg(town))
    assert box
    across, down = map(float, box.groups())
    per_unit, (width, height) = max((min(room[0] / across, room[1] / down), room) for room in (UPRIGHT, WIDE))
    units_per_metre = map_scale(town)
    bar = _bar(per_unit * units_per_metre) if units_per_metre else None
    # A board traced from a picture has neither origin nor scenery, and nobody said which way the picture was turned.
    has_north = town.is_to_scale and bool(town.origin or town.backdrop)
    return MapFrame(width > height, width, height, bar, has_north)


def _bar(per_metre: float) -> ScaleBar | None:
    fitting = [metres for metres in ROUND_METRES if metres * per_metre <= LONGEST_BAR]
    return ScaleBar(fitting[-1], round(fitting[-1] * per_metre, 2)) if fitting else None
