"""What every kind of map file is read into, and the flat frame of metres that boards are made in."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Protocol

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import XY, lines_of, surface

Tags = Mapping[str, str]
METRES_PER_DEGREE = 111_195


@dataclass(frozen=True)
class Feature:
    """A way, the rings of an area, or a single point. Features meet where they have a point in common."""

    tags: Tags
    runs: list[list[XY]]
    is_area: bool = False
    # Drawn by hand, so its ends may only nearly meet.
    is_sketch: bool = False

    @cached_property
    def lines(self) -> list[LineString]:
        return [LineString(run) for run in self.runs if len(set(run)) > 1]

    def enclosed(self) -> BaseGeometry:
        """The ground inside its closed rings, which may each be made of several runs."""
        if len(self.lines) == 1 and self.lines[0].is_closed and len(self.runs[0]) > 3:
            return surface([self.runs[0]])
        return shapely.build_area(shapely.MultiLineString(lines_of(shapely.union_all(self.lines))))


@dataclass(frozen=True)
class Frame:
    """Metres east and south of a point. Over a town, the Earth's curve is far below a metre."""

    lon: float
    lat: float

    def to_metres(self, point: XY) -> XY:
        east = ((point[0] - self.lon + 180) % 360 - 180) * math.cos(math.radians(self.lat))
        return east * METRES_PER_DEGREE, (self.lat - point[1]) * METRES_PER_DEGREE

    def to_degrees(self, point: XY) -> XY:
        east = point[0] / METRES_PER_DEGREE / math.cos(math.radians(self.lat))
        return (self.lon + east + 180) % 360 - 180, self.lat - point[1] / METRES_PER_DEGREE

    def project(self, feature: Feature) -> Feature:
        runs = [[self.to_metres(point) for point in run] for run in feature.runs]
        return Feature(feature.tags, runs, feature.is_area, feature.is_sketch)


@dataclass(frozen=True)
class Window:
    """The square that reaches this many metres from a frame's origin."""

    frame: Frame
    reach: float

    def holds(self, point: XY, margin: float) -> bool:
        east, south = self.frame.to_metres(point)
        return max(abs(east), abs(south)) <= self.reach + margin


class Source(Protocol):
    @property
    def credit(self) -> str | None: ...

    def features(self, wanted: Callable[[Tags], bool], window: Window | None = None) -> Iterator[Feature]:
        """The features with wanted tags, one at a time, in degrees.

        Those outside `window` may be skipped; without a window, those that have no name.
        """


def features_near(source: Source, wanted: Callable[[Tags], bool], frame: Frame, reach: float) -> list[Feature]:
    """In metres, those whose box comes within `reach`. The rest of a city is dropped as it is read."""
    near = []
    for feature in source.features(wanted, Window(frame, reach)):
        lons, lats = zip(*(point for run in feature.runs for point in run), strict=True)
        (west, north), (east, south) = frame.to_metres((min(lons), max(lats))), frame.to_metres((max(lons), min(lats)))
        if west <= reach and east >= -reach and north <= reach and south >= -reach:
            near.append(frame.project(feature))
    return near


def unbroken_runs(points: Iterable[XY | None]) -> list[list[XY]]:
    """A way is cut where the extract lacks a node, since a straight line across the gap would be invented."""
    stretches = groupby(points, key=lambda point: point is not None)
    return [[point for point in stretch if point] for known, stretch in stretches if known]
