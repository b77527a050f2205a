"""The backdrop's layers, cropped to a little more than the frame."""

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import Shape
from app.maps.drawing.paths import path_data
from app.maps.drawing.plan import Plan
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

    def drawn(shapes: list[BaseGeometry], tolerance: float) -> str:
        if not shapes:
            return ""
        if plan.warp:
            moved = shapely.make_valid(shapely.transform(shapely.segmentize(shapes, plan.warp.pace), plan.warp.project))
        else:
            moved = shapely.transform(shapes, lambda points: points * plan.scale)
        return path_data(shapely.simplify(shapely.intersection(moved, window), tolerance))

    def outlines(shapes: tuple[Shape, ...]) -> str:
        return drawn([surface(shape) for shape in shapes], 0.8)

    layers = {
        "blocks": outlines(backdrop.blocks),
        "parks": outlines(backdrop.parks),
        "water": outlines(backdrop.water),
        "lanes": drawn([LineString(lane) for lane in backdrop.lanes if len(set(lane)) > 1], 1),
        "buildings": outlines(backdrop.buildings),
        "landmarks": outlines(backdrop.landmarks),
    }
    return {layer: data for layer, data in layers.items() if data}
