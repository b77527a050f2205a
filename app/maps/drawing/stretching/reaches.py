"""Where a name could be written: a street's straight runs between junctions, and the axes of a square."""

import cmath
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Point, Polygon

from app.maps.drawing.abbreviations import halves
from app.maps.drawing.labels import HUB_WIDENING, SIZES
from app.maps.drawing.lettering import text_width
from app.maps.drawing.plan import JUNCTION_RADIUS
from app.maps.drawing.stretching.outline import TOUCH, Outline
from app.maps.drawing.stretching.rubber import as_places

SHARP_TURN = 0.75  # radians
LONGEST_ROW = 190
END_ROOM = JUNCTION_RADIUS + 5
HUB_SIZE = 30


@dataclass(frozen=True)
class Reach:
    """Two places that should lie at least `need` apart."""

    start: complex
    end: complex
    need: float

    @property
    def length(self) -> float:
        return abs(self.end - self.start)


def row_width(name: str) -> float:
    """A name that is too long for any street will be broken in two."""
    width = text_width(name, SIZES[0])
    return width if width <= LONGEST_ROW else min(_block_width(name, SIZES[0]), LONGEST_ROW)


def choices_of(outline: Outline, street: str, name: str) -> list[list[Reach]]:
    """Any one choice makes room for the name, if all its reaches are long enough."""
    course = outline.courses[street]
    others = [outline.hub.buffer(TOUCH).boundary, *(c.whole for key, c in outline.courses.items() if key != street)]
    choices = [_axes(course.area, name, SIZES[0], END_ROOM)] if course.area else []
    for line in course.lines[:6]:
        crossings = map(Point, shapely.get_coordinates(shapely.intersection(line, others)))
        stops = [line.project(stop) for stop in (*outline.stops[street], *crossings) if line.dwithin(stop, TOUCH)]
        cuts = sorted([(0.0, 0), (line.length, 0), *((at, 0) for at in _corners(line)), *((at, 1) for at in stops)])
        for (start, _), (end, _) in pairwise(cuts):
            if end - start > 5 and not outline.hub.contains(line.interpolate((start + end) / 2)):
                ends = sum(END_ROOM if any(abs(at - stop) < 5 for stop in stops) else 2 for at in (start, end))
                places = (_place(line.interpolate(at)) for at in (start, end))
                choices.append([Reach(next(places), next(places), row_width(name) + ends)])
    return choices


def hub_reaches(hub: Polygon, name: str) -> list[Reach]:
    return _axes(hub, name, HUB_SIZE * HUB_WIDENING, 6)


def _corners(line: LineString) -> list[float]:
    places = as_places(shapely.get_coordinates(line.simplify(TOUCH / 2)))
    turns = zip(places[1:], pairwise(np.diff(places)), strict=False)
    sharp = (at for at, (before, after) in turns if abs(cmath.phase(after * before.conjugate())) > SHARP_TURN)
    return [line.project(Point(at.real, at.imag)) for at in sharp]


def _axes(area: Polygon, name: str, size: float, margin: float) -> list[Reach]:
    """One row down a narrow square, or two across a broad one."""
    corners = as_places(shapely.get_coordinates(area.buffer(0.5, quad_segs=1).oriented_envelope))
    centre = corners[:4].mean()
    long, short = sorted(np.diff(corners)[:2], key=lambda side: -abs(side))
    if abs(long) > 2.2 * abs(short):
        needs = ((long, min(text_width(name, size), 1.5 * LONGEST_ROW) + 2 * margin),)
        return [Reach(centre - side / 2, centre + side / 2, need) for side, need in needs]
    level, upright = sorted((long, short), key=lambda side: -abs(side.real) / abs(side))
    width, height = min(_block_width(name, size), LONGEST_ROW) + 1.5 * margin, size * (2.2 if halves(name) else 1.2)
    sides = ((level, width), (upright, height + margin))
    return [Reach(centre - side / 2, centre + side / 2, need) for side, need in sides]


def _block_width(name: str, size: float) -> float:
    return max(text_width(row, size) for row in halves(name) or [name])


def _place(point: Point) -> complex:
    return complex(point.x, point.y)
