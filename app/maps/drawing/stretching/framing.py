"""Turns a town, and sizes it for a projector's screen."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from app.maps.board_file import BoardFile
from app.maps.drawing.stretching.descent import Places
from app.maps.drawing.stretching.rubber import as_coordinates, as_places
from app.maps.ground import course_of, hub_ground

# The map's box on a 1920×1080 projector, in pixels. A frame of this size shows a drawing unit as one pixel.
SCREEN = complex(1360, 1000)
SMALLEST_FRAME = 0.66
# A town of up to this many streets gets no larger frame, and so no smaller letters, however long its names.
MOST_STREETS_AT_FULL_SIZE = 66
# The length of all names, with their junctions, that such a frame holds with ease.
ROOMY_NAMES = 5900
MOST_TURN = 60  # degrees; north stays towards the top
MOST_WIDENING = 1.22
# The rubber starts larger than the frame, so that it fills the corners too.
OVERFILL = 1.06


@dataclass(frozen=True)
class Framing:
    """From a board's metres to drawing units round the frame's centre. `turn` is clockwise, in radians."""

    turn: float
    centre: complex
    across: float
    down: float

    def __call__(self, coordinates: NDArray[np.float64]) -> NDArray[np.float64]:
        places = as_places(coordinates) * cmath.rect(1, self.turn) - self.centre
        return as_coordinates(places) * (self.across, self.down)


def frame_for_names(needs: list[float]) -> complex:
    largest = math.sqrt(max(len(needs) / MOST_STREETS_AT_FULL_SIZE, 1))
    return SCREEN * min(max(math.sqrt(sum(needs) / ROOMY_NAMES), SMALLEST_FRAME), largest)


def framing_of(town: BoardFile, room: complex) -> Framing:
    parts = shapely.get_parts([hub_ground(town.hub.area).exterior, *(course_of(street) for street in town.streets)])
    points, part = shapely.get_coordinates(parts, return_index=True)
    places = as_places(points)
    steps = np.diff(places)[np.diff(part) == 0]
    turns = np.radians(sorted(range(-MOST_TURN, MOST_TURN + 1, 2), key=abs))
    turn = float(max(turns, key=lambda turn: _merit(places, steps, turn, room)))
    corner, size = _bounds(places * cmath.rect(1, turn))
    across, down = room.real / size.real, room.imag / size.imag
    across, down = min(across, down * MOST_WIDENING), min(down, across * MOST_WIDENING)
    return Framing(turn, corner + size / 2, across * OVERFILL, down * OVERFILL)


def _merit(places: Places, steps: Places, turn: float, room: complex) -> float:
    """Larger is better, and so are streets that run level or upright; any turn must pay for itself."""
    size = _bounds(places * cmath.rect(1, turn))[1]
    across, down = room.real / size.real, room.imag / size.imag
    squareness = np.average(np.cos(4 * (np.angle(steps) + turn)), weights=np.abs(steps) + 1e-9)
    fit = 0.6 * math.log(min(across, down)) + 0.2 * math.log(across * down)
    return float(fit + 0.3 * squareness - 0.16 * abs(turn) - 0.02 * bool(turn))


def _bounds(places: Places) -> tuple[complex, complex]:
    return complex(places.real.min(), places.imag.min()), complex(np.ptp(places.real) + 1, np.ptp(places.imag) + 1)
