"""Redraws a town on rubber until it fills a screen and its names fit. Whatever lay side by side still does."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon

from app.maps.board_file import BoardFile
from app.maps.drawing.abbreviations import name_forms
from app.maps.drawing.plan import Plan, Warp, plan_at
from app.maps.drawing.stretching.descent import Places, Strain, descend
from app.maps.drawing.stretching.framing import ROOMY_NAMES, frame_for_names, framing_of
from app.maps.drawing.stretching.outline import Outline, Projection, trace, with_fitting_ends
from app.maps.drawing.stretching.pulls import BEAD, Pulls
from app.maps.drawing.stretching.reaches import END_ROOM, row_width
from app.maps.drawing.stretching.rubber import Rubber, as_coordinates, as_places, summed
from app.maps.geometry import XY

ROUNDS, STEPS = 4, 45
# From the frame to the middle of a street that runs along it.
INSET = complex(40, 38)


def stretched_plan(town: BoardFile) -> Plan:
    """Every street must have lines or an area."""
    names = _names_to_fit(town)
    needs = {street: _need(name) for street, name in names.items()}
    half = frame_for_names(list(needs.values())) / 2
    framing = framing_of(town, 2 * (half - INSET))
    outline = with_fitting_ends(trace(town, framing), needs)
    pulls = Pulls(town, outline, names, half - INSET)
    rubber = Rubber(pulls.rest, outline.hub, len(town.streets))
    _relax(rubber, pulls)

    def carry(coordinates: NDArray[np.float64]) -> NDArray[np.float64]:
        return as_coordinates(rubber.carry(as_places(coordinates)))

    metre = math.sqrt(framing.across * framing.down)
    north = math.atan2(math.sin(framing.turn) * framing.across, math.cos(framing.turn) * framing.down)
    warp = Warp(lambda coordinates: carry(framing(coordinates)), BEAD / metre, math.degrees(north))
    return plan_at(_redrawn(town, outline, carry), 1, (-half.real, -half.imag, half.real, half.imag), warp)


def _names_to_fit(town: BoardFile) -> dict[str, str]:
    """People keep their initials, unless the town is crowded."""
    polite, bare = (
        {street: forms[-1] for street, forms in name_forms(town.street_names, bare_surnames=is_bare).items()}
        for is_bare in (False, True)
    )
    return polite if sum(map(_need, polite.values())) < 1.1 * ROOMY_NAMES else bare


def _need(name: str) -> float:
    return row_width(name) + END_ROOM + 6


def _relax(rubber: Rubber, pulls: Pulls) -> None:
    ties, shares = rubber.ties(pulls.rest)

    def strain(waves: Places) -> Strain:
        knots = rubber.knots_for(waves)
        own, slope = rubber.strain(knots)
        pulled, by_beads = pulls.strain((knots.ravel()[ties] * shares).sum(axis=1))
        slope += summed(ties.ravel(), (by_beads[:, None] * shares).ravel(), knots.size).reshape(knots.shape)
        return own + pulled, rubber.slope_by_waves(slope)

    waves = np.zeros_like(rubber.rest)
    for _ in range(ROUNDS):
        pulls.choose(rubber.carry(pulls.rest))
        waves = descend(strain, waves, STEPS)
        rubber.knots = rubber.knots_for(waves)


def _redrawn(town: BoardFile, outline: Outline, carry: Projection) -> BoardFile:
    """The board in drawing units, but for its backdrop."""

    def run(line: LineString) -> tuple[XY, ...]:
        drawn = shapely.transform(line.segmentize(BEAD), carry).simplify(1.2)
        return tuple((x, y) for x, y in shapely.get_coordinates(drawn).tolist())

    def ring(area: Polygon | None) -> tuple[XY, ...] | None:
        return run(area.exterior) if area else None

    def at(point: Point) -> XY:
        moved = shapely.transform(point, carry)
        return moved.x, moved.y

    streets = []
    for street, course in zip(town.streets, outline.courses.values(), strict=True):
        spot = at(course.spot)
        lines = tuple(map(run, course.lines)) or (() if course.area else ((spot, spot),))
        streets.append(street.model_copy(update={"lines": lines, "area": ring(course.area), "spot": spot}))
    places = zip(town.junctions, outline.junctions, strict=True)
    junctions = tuple(junction.model_copy(update={"at": at(place)}) for junction, place in places)
    hub = town.hub.model_copy(update={"area": ring(outline.hub)})
    return town.model_copy(update={"hub": hub, "streets": tuple(streets), "junctions": junctions})
