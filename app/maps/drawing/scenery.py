"""The backdrop's layers, cropped to a little more than the frame."""

import shapely
from shapely import LineString

from app.maps.board_file import Shape
from app.maps.drawing.paths import path_data
from app.maps.drawing.plan import Plan, scaled
from app.maps.geometry import surface

# Scenery runs on past the frame, for boxes of another shape, and fades out there.
OVERHANG = 190


def scenery_bounds(plan: Plan) -> tuple[int, int, int, int]:
    left, top, right, bottom = map(round, plan.frame)
    return left - OVERHANG, top - OVERHANG, right + OVERHANG, bottom + OVERHANG


def scenery_layers(plan: Plan) -> dict[str, str]:
    """Path data by layer, from the bottom up, without the empty ones."""
    backdrop = plan.town.backdrop
    if backdrop is None:
        return {}
    window = shapely.box(*scenery_bounds(plan))

    def outlines(shapes: tuple[Shape, ...]) -> str:
        return path_data(scaled(surface(shape), plan.scale).intersection(window).simplify(0.8) for shape in shapes)

    lanes = (scaled(LineString(lane), plan.scale) for lane in backdrop.lanes if len(set(lane)) > 1)
    layers = {
        "blocks": outlines(backdrop.blocks),
        "parks": outlines(backdrop.parks),
        "water": outlines(backdrop.water),
        "lanes": path_data(lane.intersection(window).simplify(1) for lane in lanes),
        "buildings": outlines(backdrop.buildings),
        "landmarks": outlines(backdrop.landmarks),
    }
    return {layer: data for layer, data in layers.items() if data}
