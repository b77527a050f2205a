"""A first look at map data, from which the organiser picks the hub."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import shapely

from app.maps.drawing.paths import path_data
from app.maps.geometry import XY
from app.maps.importing.features import Feature, Frame, Tags
from app.maps.importing.formats import open_source
from app.maps.importing.hub_search import places_of
from app.maps.importing.names import name_key, names_of
from app.maps.importing.places import square_ground, usual_spelling
from app.maps.importing.tagging import is_named_way, is_paved_area, why_unplayable
from app.refusals import InvalidError

MOST_SQUARES = 400
MOST_WAYS = 30_000


@dataclass(frozen=True)
class Square:
    name: str
    lat: float
    lon: float
    at: XY
    # SVG path data.
    ground: str = ""


@dataclass(frozen=True)
class Overview:
    """Points are in the frame's metres. `streets` is SVG path data, and `box` its left, top, width and height."""

    frame: Frame
    squares: list[Square]
    streets: str
    box: tuple[int, int, int, int]
    credit: str | None


def overview_of(raw: bytes, centre: XY | None = None) -> Overview:
    """The named streets, and the squares among them with the most central first. `centre` is in degrees."""
    source = open_source(raw)
    ways = list(source.features(_is_playable))
    if not ways:
        raise InvalidError("map_without_streets")
    # The median, since stray ways may lie kilometres away.
    frame = Frame(*(centre or map(float, np.median([way.runs[0][0] for way in ways], axis=0))))
    squares = sorted(_squares(ways, frame), key=lambda square: math.hypot(*square.at))[:MOST_SQUARES]
    central = sorted(map(frame.project, ways), key=lambda way: math.hypot(*way.runs[0][0]))[:MOST_WAYS]
    lines = shapely.MultiLineString([line for way in central for line in way.lines]).simplify(
        2, preserve_topology=False
    )
    ends = [end for way in central for end in (way.runs[0][0], way.runs[-1][-1])]
    core = np.percentile(ends, [1, 99], axis=0).tolist()
    left, top, right, bottom = shapely.MultiPoint([*core, *(square.at for square in squares)]).bounds
    margin = 100 + 0.04 * max(right - left, bottom - top)
    box = round(left - margin), round(top - margin), round(right - left + 2 * margin), round(bottom - top + 2 * margin)
    return Overview(frame, squares, path_data([lines]), box, source.credit)


def _is_playable(tags: Tags) -> bool:
    return is_named_way(tags) and not why_unplayable(tags)


def _squares(ways: list[Feature], frame: Frame) -> list[Square]:
    namesakes: dict[str, list[Feature]] = defaultdict(list)
    for way in ways:
        namesakes[name_key(names_of(way.tags)[0])].append(way)
    return [
        Square(usual_spelling(parts), round(lat, 6), round(lon, 6), frame.to_metres((lon, lat)), _ground(parts, frame))
        for features in namesakes.values()
        if any(is_paved_area(feature.tags) for feature in features)
        for (lon, lat), parts in places_of(features)
        if any(is_paved_area(part.tags) for part in parts)
    ]


def _ground(parts: list[Feature], frame: Frame) -> str:
    return path_data([square_ground([frame.project(part) for part in parts])])
