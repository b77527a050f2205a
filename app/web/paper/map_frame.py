"""Where the map and its scale bar lie on a sheet. Lengths are millimetres."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

from app.maps.board_file import BoardFile
from app.maps.drawing import draw
from app.maps.drawing.furniture import copyright_address, knows_north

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
    svg: Markup = field(default_factory=Markup)
    key: tuple[tuple[int, str], ...] = ()
    copyright_address: str | None = None


def frame_for(town: BoardFile) -> MapFrame:
    """Turns the sheet the way in which the town comes out larger."""
    drawing = draw(town, for_paper=True)
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', drawing.svg)
    assert box
    across, down = map(float, box.groups())
    per_unit, (width, height) = max((min(room[0] / across, room[1] / down), room) for room in (UPRIGHT, WIDE))
    bar = _bar(per_unit * drawing.scale) if drawing.scale else None
    address = copyright_address(town)
    return MapFrame(width > height, width, height, bar, knows_north(town), drawing.svg, drawing.key, address)


def _bar(per_metre: float) -> ScaleBar | None:
    fitting = [metres for metres in ROUND_METRES if metres * per_metre <= LONGEST_BAR]
    return ScaleBar(fitting[-1], round(fitting[-1] * per_metre, 2)) if fitting else None
