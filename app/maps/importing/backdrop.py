"""Buildings, water, parks and lanes, simplified into a light backdrop."""

from collections import defaultdict

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import joined, lines_of, points_of, polygons_of
from app.maps.importing.features import Feature
from app.maps.importing.tagging import WATERWAY_WIDTHS, is_way, scenery_layer, why_unplayable

SMALLEST_SHAPE = 45  # square metres
SMALLEST_BLOCK, LARGEST_BLOCK = 400, 26_000  # square metres
SHORTEST_LANE = 25  # metres


def make_backdrop(features: list[Feature], streets: BaseGeometry, reach: float) -> dict[str, object]:
    """Scenery up to `reach` from the hub. The wider the board, the coarser it is."""
    window = shapely.box(-reach, -reach, reach, reach)
    grain = max(1.2, reach / 450)
    layers: dict[str, list[BaseGeometry]] = defaultdict(list)
    for feature in features:
        if layer := scenery_layer(feature.tags):
            width = WATERWAY_WIDTHS.get(feature.tags.get("waterway", "")) if layer == "water" else None
            layers[layer] += [line.buffer(width / 2) for line in feature.lines] if width else [feature.enclosed()]
    backdrop: dict[str, object] = {layer: _shapes(parts, window, grain) for layer, parts in sorted(layers.items())}
    ways = (feature for feature in features if _is_lane(feature))
    lanes = shapely.MultiLineString([line for way in ways for line in way.lines])
    visible = joined(lines_of(lanes.intersection(window).difference(streets.buffer(5)).simplify(grain)))
    backdrop["lanes"] = [rounded(lane) for lane in visible if lane.length > SHORTEST_LANE]
    if "buildings" not in layers:
        squares = shapely.union_all(polygons_of(streets))
        blocks = [block.difference(squares) for block in _blocks(lanes, window)]
        backdrop["blocks"] = _shapes(blocks, window, 2 * grain)
    return backdrop


def _blocks(ways: BaseGeometry, window: BaseGeometry) -> list[BaseGeometry]:
    """Where the data has no houses, the small plots between its ways stand for them."""
    net = shapely.union_all([ways.intersection(window), window.boundary], grid_size=0.5)
    plots = polygons_of(shapely.polygonize(lines_of(net)))
    cores = (plot.simplify(1).buffer(-10, quad_segs=2) for plot in plots if SMALLEST_BLOCK < plot.area < LARGEST_BLOCK)
    return [core.buffer(4, quad_segs=2) for core in cores]


def _is_lane(feature: Feature) -> bool:
    is_pavement = feature.tags.get("footway") in ("sidewalk", "crossing")
    is_area = feature.is_area or feature.tags.get("area") == "yes"
    return is_way(feature.tags) and not (is_pavement or is_area or why_unplayable(feature.tags))


def _shapes(parts: list[BaseGeometry], window: BaseGeometry, grain: float) -> list[list[list[tuple[int, int]]]]:
    # Houses that touch become one block.
    merged = shapely.union_all([part.buffer(0.4, join_style="mitre") for part in parts]).intersection(window)
    return [
        [rounded(ring)[:-1] for ring in (shape.exterior, *shape.interiors) if shapely.Polygon(ring).area > grain**2]
        for shape in polygons_of(merged.simplify(grain))
        if shape.area > SMALLEST_SHAPE * grain
    ]


def rounded(line: LineString) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y in points_of(line)]
