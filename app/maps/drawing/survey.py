"""What lies at each point of a plan, as a picture, so that thousands of places for a name can be tried at once."""

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from app.maps.drawing.plan import Plan
from app.maps.geometry import polygons_of

Places = NDArray[np.complex128]
# Streets are numbered from 1.
OPEN, JUNCTION, TAKEN = 0, -1, -2
GRAIN = 2  # drawing units
MOST_GRAINS = 2500


class Survey:
    """The hub, whatever has been claimed, and all that lies outside the frame are TAKEN."""

    def __init__(self, plan: Plan) -> None:
        left, top, right, bottom = plan.frame
        self._corner = complex(left, top)
        self._grain = max(GRAIN, (right - left) / MOST_GRAINS, (bottom - top) / MOST_GRAINS)
        self._ground = np.zeros((round((bottom - top) / self._grain), round((right - left) / self._grain)), np.int16)
        self.numbers = {tile.street.id: number for number, tile in enumerate(plan.tiles, 1)}
        self.claim(plan.junctions, JUNCTION)
        for tile in plan.tiles:
            self.claim(tile.shape, self.numbers[tile.street.id])
        self.claim(plan.hub)
        self._ground[[0, -1]] = self._ground[:, [0, -1]] = TAKEN

    def at(self, places: Places) -> NDArray[np.int16]:
        grains = (places - self._corner) / self._grain
        rows, columns = self._ground.shape
        row, column = grains.imag.clip(0, rows - 1).astype(int), grains.real.clip(0, columns - 1).astype(int)
        return np.asarray(self._ground.take(row * columns + column))

    def claim(self, area: BaseGeometry, by: int = TAKEN) -> None:
        for polygon in polygons_of(area):
            corner = self._corner.real, self._corner.imag
            rings = [(shapely.get_coordinates(ring) - corner) / self._grain for ring in shapely.get_rings(polygon)]
            low, high = rings[0].min(axis=0).clip(0).astype(int), rings[0].max(axis=0).clip(0).astype(int) + 1
            window = self._ground[low[1] : high[1], low[0] : high[0]]
            stencil = Image.new("1", window.shape[::-1])
            for index, ring in enumerate(rings):
                ImageDraw.Draw(stencil).polygon((ring - low).ravel().tolist(), fill=not index)
            if window.size:
                window[np.asarray(stencil)] = by
