"""Finds free ground at the frame for the north arrow and the credit."""

from dataclasses import dataclass, replace

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile
from app.maps.drawing.lettering import text_width
from app.maps.drawing.plan import Plan
from app.maps.geometry import XY

COMPASS_RADIUS = 36
CREDIT_SIZE = 15
EDGE = 8


@dataclass(frozen=True)
class Compass:
    at: Point
    # Degrees clockwise from the top.
    north: float


def knows_north(town: BoardFile) -> bool:
    """A board traced from a picture has neither origin nor scenery, and nobody said which way it was turned."""
    return town.is_to_scale and bool(town.origin or town.backdrop)


def copyright_address(town: BoardFile) -> str | None:
    """OpenStreetMap asks for it on paper, where the credit cannot be a link."""
    return "openstreetmap.org/copyright" if "openstreetmap" in (town.credit or "").lower() else None


def furnished(plan: Plan) -> Plan:
    compass = compass_of(plan)
    reserved = [compass.at.buffer(COMPASS_RADIUS, quad_segs=3)] if compass else []
    return replace(plan, reserved=(*reserved, *([_credit_box(plan)] if plan.town.credit else [])))


def compass_of(plan: Plan) -> Compass | None:
    """Only a stretched map needs one: any other has north at the top."""
    if not plan.warp or not knows_north(plan.town):
        return None
    left, top, right, bottom = plan.frame
    inset = COMPASS_RADIUS + EDGE
    downs = [top + inset + (bottom - top - 3 * inset) * step / 12 for step in (0, 12, *range(1, 12))]
    discs = [Point(x, y).buffer(inset, quad_segs=3) for y in downs for x in (right - inset, left + inset)]
    return Compass(_freest(plan, discs).centroid, plan.warp.north)


def credit_corner(plan: Plan) -> XY:
    """Where the credit's baseline ends."""
    _, _, right, bottom = _credit_box(plan).bounds
    return right, bottom - 4


def _credit_box(plan: Plan) -> BaseGeometry:
    left, top, right, bottom = plan.frame
    width = text_width(plan.town.credit or "", CREDIT_SIZE)
    spare = max(right - left - width - 2 * EDGE, 0)
    ends = [right - EDGE - spare * step / 12 for step in (0, 12, *range(1, 12))]
    floors = (bottom - EDGE / 2, top + EDGE + CREDIT_SIZE)
    return _freest(plan, [shapely.box(x - width, y - CREDIT_SIZE - 2, x, y) for y in floors for x in ends])


def _freest(plan: Plan, places: list[shapely.Polygon]) -> BaseGeometry:
    """The first that covers no street, or else the one that covers least."""
    ground = shapely.STRtree([plan.hub, *(tile.shape for tile in plan.tiles)])
    return min(places, key=lambda at: shapely.area(shapely.intersection(at, ground.geometries[ground.query(at)])).sum())
