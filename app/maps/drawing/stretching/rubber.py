"""The rubber that a town is drawn on: a grid of knots, which carries every point between them smoothly along."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.stretching.descent import Places, Strain

KNOTS_PER_STREET, FEWEST_KNOTS, MOST_KNOTS = 45, 200, 2200
SMALLEST_CELL = 30
BORDER = 130
# How much the rubber minds being sheared, turned, resized, stretched unevenly, and squeezed towards a fold.
SHEAR, TURN, RESIZE, UNEVEN, FOLD = 0.06, 0.08, 0.012, 0.06, 6.0
THINNEST = 0.4
HUB_STIFFNESS = 12
Indices = NDArray[np.intp]


def as_places(coordinates: NDArray[np.float64]) -> Places:
    return np.asarray(coordinates[..., 0] + 1j * coordinates[..., 1], np.complex128)


def as_coordinates(places: Places) -> NDArray[np.float64]:
    return np.stack([places.real, places.imag], axis=-1)


def summed(indices: Indices, values: Places, count: int) -> Places:
    return np.asarray(np.bincount(indices, values.real, count) + 1j * np.bincount(indices, values.imag, count))


class Rubber:
    def __init__(self, points: Places, hub: BaseGeometry, streets: int) -> None:
        count = min(max(KNOTS_PER_STREET * streets, FEWEST_KNOTS), MOST_KNOTS)
        self.corner = complex(points.real.min() - BORDER, points.imag.min() - BORDER)
        wide, high = np.ptp(points.real) + 2 * BORDER, np.ptp(points.imag) + 2 * BORDER
        self.cell = max(math.sqrt(wide * high / count), SMALLEST_CELL)
        rows, columns = math.ceil(high / self.cell) + 1, math.ceil(wide / self.cell) + 1
        self.rest: Places = np.asarray(self.corner + self.cell * (np.arange(columns) + 1j * np.arange(rows)[:, None]))
        self.knots = self.rest
        centres = self.rest[:-1, :-1] + self.cell * (0.5 + 0.5j)
        self._stiffness = 1 + HUB_STIFFNESS * shapely.contains_xy(hub.buffer(self.cell / 2), centres.real, centres.imag)
        (self._down, down), (self._across, across) = _waves(rows), _waves(columns)
        self._ease = 1 / np.sqrt(down[:, None] + across + 0.02)

    def knots_for(self, waves: Places) -> Places:
        """Searching among waves, with the long ones made easy, moves whole districts in few steps."""
        return self.rest + _between(self._down, waves * self._ease, self._across.T)

    def slope_by_waves(self, slope: Places) -> Places:
        return _between(self._down.T, slope, self._across) * self._ease

    def ties(self, points: Places) -> tuple[Indices, NDArray[np.float64]]:
        """For each point, the nine knots that carry it and their shares: a quadratic B-spline."""
        rows, columns = self.rest.shape
        cells = (points - self.corner) / self.cell
        (row, down), (column, across) = _spline(cells.imag, rows), _spline(cells.real, columns)
        knots = row[:, :, None] * columns + column[:, None, :]
        return knots.reshape(-1, 9), (down[:, :, None] * across[:, None, :]).reshape(-1, 9)

    def carry(self, points: Places) -> Places:
        """Beyond the rubber, a point moves as the nearest edge does."""
        knots, shares = self.ties(points)
        return np.asarray(points + ((self.knots - self.rest).ravel()[knots] * shares).sum(axis=1))

    def strain(self, knots: Places) -> Strain:
        east, south = np.diff(knots, axis=1), np.diff(knots, axis=0)
        by_east, by_south = np.zeros_like(east), np.zeros_like(south)
        total = 0.0
        # Each cell is two triangles. Its stretch is a part that keeps shapes, and a part that shears them.
        for side in (slice(None, -1), slice(1, None)):
            keeping, shear = (east[side] - 1j * south[:, side]) / 2, (east[side] + 1j * south[:, side]) / 2
            sheared, growth = np.abs(shear) + 1e-9, keeping.real - self.cell
            fold = (THINNEST * self.cell - keeping.real + sheared).clip(0)
            shape = self._stiffness * (SHEAR * sheared**2 + TURN * keeping.imag**2)
            total += (shape + RESIZE * growth**2 + FOLD * fold**2).sum()
            by_keeping = RESIZE * growth - FOLD * fold + 1j * TURN * self._stiffness * keeping.imag
            by_shear = shear * (SHEAR * self._stiffness + FOLD * fold / sheared)
            by_east[side] += by_keeping + by_shear
            by_south[:, side] += 1j * (by_keeping - by_shear)
        for steps, slope in ((east.T, by_east.T), (south, by_south)):
            change = steps[1:] - steps[:-1]
            total += UNEVEN * (change.real**2 + change.imag**2).sum()
            slope[1:] += 2 * UNEVEN * change
            slope[:-1] -= 2 * UNEVEN * change
        slope = np.zeros_like(knots)
        slope[:, 1:] += by_east
        slope[:, :-1] -= by_east
        slope[1:] += by_south
        slope[:-1] -= by_south
        return float(total), slope


def _waves(count: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A cosine for each column, and how steep it is."""
    pace = np.arange(count) * math.pi / count
    waves = np.cos((np.arange(count)[:, None] + 0.5) * pace)
    return waves / np.linalg.norm(waves, axis=0), 2 - 2 * np.cos(pace)


def _between(left: NDArray[np.float64], middle: Places, right: NDArray[np.float64]) -> Places:
    # Real products of this size stay on one thread; complex ones would wait for a busy machine's other cores.
    return np.asarray(left @ middle.real.copy() @ right + 1j * (left @ middle.imag.copy() @ right))


def _spline(cells: NDArray[np.float64], count: int) -> tuple[Indices, NDArray[np.float64]]:
    cells = cells.clip(0.5, count - 1.501)
    nearest = np.floor(cells + 0.5)
    off = cells - nearest
    shares = np.stack([(0.5 - off) ** 2 / 2, 0.75 - off**2, (0.5 + off) ** 2 / 2], axis=1)
    return np.add.outer(nearest, [-1, 0, 1]).astype(np.intp), shares
