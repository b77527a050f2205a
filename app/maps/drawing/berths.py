"""The places where a name might lie, many at a time, each with what is awkward about it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import LineString

from app.maps.drawing.plan import HALF_BAND, JUNCTION_RADIUS, Tile
from app.maps.drawing.survey import JUNCTION, OPEN, Places, Survey
from app.maps.geometry import heart_of

Costs = NDArray[np.float64]
MOST_POSITIONS = 48
MOST_PLATES = 120
LEADERS = (27, 36, 48, 64, 84, 106, 130)
# Costs are in steps of letter size: hiding a junction is as bad as letters three sizes smaller.
HIDDEN_JUNCTION, HIDDEN_SPOT = 3.6, 0.3
PLATE_MARGIN = 5
_RIM = np.array([-0.5, 0.5, *(along + side for along in (-0.5, -0.25, 0, 0.25, 0.5) for side in (-0.5j, 0.5j))])


@dataclass(frozen=True)
class Berths:
    """Each runs from `start` through `middle` to `end`. One that will not do costs infinitely much."""

    start: Places
    middle: Places
    end: Places
    costs: Costs
    # Where a leader line from each would end on the street.
    anchors: Places | None = None


class Site:
    """One street's surroundings, as they are now. A search is for a name of the given width and height."""

    def __init__(self, tile: Tile, survey: Survey) -> None:
        self.tile, self.survey, self.number = tile, survey, survey.numbers[tile.street.id]
        self.spot = complex(tile.spot.x, tile.spot.y)
        self.lines = [_Line(line) for line in tile.lines[:6]]

    def along(self, width: float, height: float) -> Berths:
        """Down the middle of the band, following its bends."""
        found = [np.empty((4, 0), complex)]
        for line in self.lines:
            if (slack := line.length - width) > -12:
                shares = np.linspace(0, 1, min(MOST_POSITIONS, 2 * int(max(slack, 0) / 6) + 3))
                found.append(np.stack([*(line.at(slack * shares + width * part) for part in (0, 0.5, 1)), shares]))
        start, middle, end, share = np.concatenate(found, axis=1)
        bend = np.abs((start + end) / 2 - middle) / width
        own, open_ground, costs = self._weigh(_cover(start, middle, end, width + 4, height), width * height)
        costs += 4 * bend + 0.3 * np.abs(share - 0.5) + 8 * open_ground + (0 if self.tile.area.is_empty else 0.8)
        fits = (bend < 0.13) & (np.abs(end - start) > 0.85 * width) & (open_ground < 0.13) & (own > 0.6)
        return Berths(start, middle, end, np.where(fits, costs, np.inf))

    def across(self, width: float, height: float) -> Berths:
        """Straight, on a square or a street, which is then widened to hold it."""
        middle, heading, costs = self._perches
        corners = self.survey.at(_corners(middle, heading, width + PLATE_MARGIN, height + PLATE_MARGIN))
        may_fit = self._is_allowed(corners).all(axis=1)
        middle, heading, costs = middle[may_fit], heading[may_fit], costs[may_fit]
        start, end = middle - heading * width / 2, middle + heading * width / 2
        cover = _cover(start, middle, end, width + PLATE_MARGIN, height + PLATE_MARGIN)
        own, open_ground, hiding = self._weigh(cover, 2 * width * height)
        # A band that swelled up to another street would seem to meet it.
        around = self.survey.at(_corners(middle, heading, width + 16, height + 20))
        crowds = ((around > 0) & (around != self.number)).sum(axis=1)
        # A square is known by its shape, so even a small bulge counts.
        costs = costs + hiding + 2.2 * open_ground ** (1 if self.tile.area.is_empty else 0.5) + 0.7 * crowds
        return Berths(start, middle, end, np.where((own > 0.36) & (crowds < 3), costs, np.inf))

    def beside(self, width: float, height: float) -> Berths:
        """On open ground, level or parallel to the street, at the end of a leader line."""
        anchors, tips, heading, costs = self._leaders
        # The leader meets the plate at the side or corner that faces the street.
        facing = 1.6 * np.sign(tips - anchors) / heading
        wide, high = width + 2 * PLATE_MARGIN, height + 4
        middle = tips + (facing.real.clip(-1, 1) * wide + 1j * facing.imag.clip(-1, 1) * high) / 2 * heading
        may_fit = np.flatnonzero((self.survey.at(_corners(middle, heading, wide + 7, high + 8)) == OPEN).all(axis=1))
        best = may_fit[:MOST_PLATES]
        anchors, middle, heading, costs = anchors[best], middle[best], heading[best], costs[best]
        start, end = middle - heading * width / 2, middle + heading * width / 2
        is_open = (self.survey.at(_cover(start, middle, end, wide + 7, high + 8)) == OPEN).all(axis=1)
        return Berths(start, middle, end, np.where(is_open, costs, np.inf), anchors)

    @cached_property
    def _stations(self) -> tuple[Places, Places]:
        """Points down the street's middle, and its heading at each."""
        places, headings = [np.array([self.spot])], [np.ones(1, complex)]
        for line in self.lines[:4]:
            offsets = np.linspace(0, line.length, min(int(line.length / 11) + 3, 20))[1:-1]
            places.append(line.at(offsets))
            headings.append(np.sign(line.at(offsets + 25) - line.at(offsets - 25) + 1e-9))
        if not self.tile.area.is_empty and not (core := self.tile.shape.buffer(-10)).is_empty:
            places.append(_places(shapely.line_interpolate_point(core.boundary, np.arange(8) / 8, normalized=True)))
            headings.append(np.ones(8, complex))
        return np.concatenate(places), np.concatenate(headings)

    @cached_property
    def _perches(self) -> tuple[Places, Places, Costs]:
        """The middle, heading and cost of each straight place on the street."""
        stations, slopes = self._stations
        station, aside, is_level = _every(np.arange(len(stations)), [0, -9j, 9j], [True, False])
        heading = np.where(is_level, 1, slopes[station])
        middle = stations[station] + aside * heading
        costs = np.abs(aside) / 30 + 0.6 * (np.abs((heading / slopes[station]).imag) > 0.3)
        if self.tile.area.is_empty:
            return middle, heading, costs
        sides = np.diff(_places(self.tile.area.oriented_envelope))[:2]
        right, down, slope = _every(np.arange(-3, 4) * 9, np.arange(-4, 5) * 8j, [1, *np.sign(sides + 1e-9)])
        return (
            np.append(middle, _places(heart_of(self.tile.area)) + right + down),
            np.append(heading, slope),
            np.append(costs + 0.8, np.abs(right + down) / 90 + 0.7 * np.abs(slope.imag)),
        )

    @cached_property
    def _leaders(self) -> tuple[Places, Places, Places, Costs]:
        """Lines from the street that cross no other street or name, best first: ends, the plate's heading, cost."""
        stations, slopes = self._stations
        station, way, length = _every(np.arange(len(stations)), np.exp(2j * np.pi * np.arange(16) / 16), LEADERS)
        crossed = self.survey.at(stations[station, None] + (way * length)[:, None] * np.linspace(0, 1, 26))
        is_clear = self._is_allowed(crossed).all(axis=1) & (crossed[:, 0] == self.number) & (crossed[:, -1] == OPEN)
        # A line that ran along the band or began at a junction would leave a doubt.
        costs = length / 45 + 8 * (crossed == JUNCTION).mean(axis=1) + (crossed == self.number).mean(axis=1)
        costs += 0.6 * (self.survey.at(stations[:, None] + [9, 9j, -9, -9j]) != self.number).any(axis=1)[station]
        costs += 0.5 * (np.abs(stations - self.spot) < 20)[station]
        ray, is_level = _every(np.flatnonzero(is_clear), [True, False])
        costs = costs[ray] + 1.2 * ~is_level
        order = np.argsort(costs, kind="stable")
        ray, is_level = ray[order], is_level[order]
        anchors = stations[station[ray]]
        return anchors, anchors + (way * length)[ray], np.where(is_level, 1, slopes[station[ray]]), costs[order]

    def _is_allowed(self, ground: NDArray[np.int16]) -> NDArray[np.bool_]:
        return np.asarray((ground == self.number) | (ground == OPEN) | (ground == JUNCTION))

    def _weigh(self, cover: Places, area: float) -> tuple[Costs, Costs, Costs]:
        """The shares that lie on the street itself and on open ground, and the cost of what is hidden."""
        ground = self.survey.at(cover)
        junctions = (ground == JUNCTION).mean(axis=1) * area / (1.6 * JUNCTION_RADIUS * HALF_BAND)
        costs = HIDDEN_JUNCTION * junctions + HIDDEN_SPOT * (np.abs(cover - self.spot).min(axis=1) < HALF_BAND)
        costs = np.where(self._is_allowed(ground).all(axis=1), costs, np.inf)
        return (ground == self.number).mean(axis=1), (ground == OPEN).mean(axis=1), costs


class _Line:
    """It runs straight on past its ends."""

    def __init__(self, line: LineString) -> None:
        self.length = line.length
        corners = _places(line)
        first, last = np.sign(np.diff(corners)[[0, -1]]) * 100
        self._corners = np.concatenate([[corners[0] - first], corners, [corners[-1] + last]])
        self._offsets = np.append(0, np.abs(np.diff(self._corners)).cumsum()) - abs(first)

    def at(self, offsets: Costs) -> Places:
        return np.asarray(np.interp(offsets, self._offsets, self._corners))


def _every(*choices: ArrayLike) -> list[NDArray[Any]]:
    return [grid.ravel() for grid in np.meshgrid(*choices, indexing="ij")]


def _corners(middle: Places, heading: Places, width: float, height: float) -> Places:
    """For each berth, a few points round the edge of a strip of this size."""
    return np.asarray(middle[:, None] + heading[:, None] * (_RIM.real * width + 1j * _RIM.imag * height))


def _cover(start: Places, middle: Places, end: Places, width: float, height: float) -> Places:
    """For each berth, points all over a strip of this size."""
    chord, sag = (end - start)[:, None], (middle - (start + end) / 2)[:, None]
    length = np.abs(chord) + 1e-9
    share = np.linspace(-0.5, 0.5, min(int(width / 7) + 2, 60)) * np.where(np.abs(sag) > 0.5, 1, width / length)
    spine = middle[:, None] + chord * share - 4 * sag * share**2
    heading = chord - 8 * sag * share
    sideways = 1j * heading / (np.abs(heading) + 1e-9) * height
    rows = np.linspace(-0.5, 0.5, int(height / 11) + 2)
    return np.concatenate([spine + sideways * row for row in rows], axis=1)


def _places(geometry: shapely.Geometry | NDArray[np.object_]) -> Places:
    return np.asarray(shapely.get_coordinates(geometry) @ [1, 1j])
