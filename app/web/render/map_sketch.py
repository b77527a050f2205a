"""A map in a fifth of its bytes, for a captain's first seconds. `js/captain/planner/sketch.js` draws it."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element

import cachetools.func
from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]
from shapely import Polygon

from app.maps.board_file import BoardFile
from app.maps.drawing import map_svg
from app.maps.drawing.paths import path_data

# In drawing units, in which a street is 30 wide.
TOLERANCE = 3.5
NUMBER_SIZE, DIGIT_WIDTH = 19, 10

_NUMBER = re.compile(r"-?[\d.]+")


def map_sketch(town: BoardFile) -> dict[str, Any]:
    """Its streets stand in the board's order, so that they need neither id nor, mostly, name."""
    return _sketch(str(map_svg(town)), tuple((street.id, street.name) for street in town.streets))


@cachetools.func.lru_cache(32)
def _sketch(svg: str, streets: Sequence[tuple[str, str]]) -> dict[str, Any]:
    root = fromstring(svg)
    bands = {node.get("data-street"): node for node in root}
    captions = {node.get("data-caption"): node for node in root}
    credit = root.find("*[@class='map-credit']")
    return {
        "frame": root.get("viewBox"),
        "hub": [_rough(_part(root, "map-hub-ground")), _name(_part(root, "map-hub-caption"), "")],
        "junctions": _rough(_part(root, "map-junctions")),
        "streets": [
            [
                _rough(_part(bands[street], "map-band")[0]),
                *_numbers(bands[street].attrib["data-spot"]),
                _name(captions[street], name),
            ]
            for street, name in streets
        ],
        "credit": "" if credit is None else credit.text,
    }


def _part(parent: Element, kind: str) -> Element:
    return parent.findall(f".//*[@class='{kind}']")[0]


def _numbers(text: str) -> list[int]:
    return [round(float(number)) for number in _NUMBER.findall(text)]


def _rough(path: Element) -> str:
    rings = []
    for run in path.attrib["d"].split("M")[1:]:
        steps = [float(number) for number in _NUMBER.findall(run)]
        rings.append(Polygon(zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)))
    return path_data(ring.simplify(TOLERANCE) for ring in rings)


def _name(caption: Element, known: str) -> list[int | str]:
    """The middle, width, size of letters and slope, and then the rows, unless they are just the `known` name."""
    rows = [row.text or "" for row in caption.findall(".//{*}textPath")]
    if not rows:
        number = _part(caption, "map-number")
        digits = "".join(number.itertext())
        return [*_numbers(number.attrib["transform"]), DIGIT_WIDTH * len(digits), NUMBER_SIZE, 0, digits]
    x, y, width, height, slope = _numbers(_part(caption, "map-lettering").attrib["data-extent"])
    return [x, y, width, height // len(rows), slope, *(() if rows == [known] else rows)]
