"""The hatched ground of a plan. It touches every street that it joins, wherever the board puts its centre."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

# Drawing units.
JUNCTION_RADIUS = 17
HALF_ARM = 10.5
LONGEST_ARM = 55
SEAM = 3.5
Meeting = tuple[Point, Sequence[str]]


def joints(
    meetings: Sequence[Meeting], shapes: Mapping[str, BaseGeometry], drawn: BaseGeometry
) -> Iterator[BaseGeometry]:
    """Discs, with arms to the streets that end short of them and of what is `drawn` already.

    Where a street lies hidden under a square, a disc would stand alone. It is left out if others say the same.
    """
    parts = shapely.get_parts(drawn)
    arms = [{street: shapely.shortest_line(at, shapes[street]) for street in streets} for at, streets in meetings]
    short = [sorted(street for street, arm in each.items() if arm.length <= LONGEST_ARM) for each in arms]
    shown = {pair for streets in short for pair in combinations(streets, 2)}
    for (centre, _), reaching, near in zip(meetings, arms, short, strict=True):
        unsaid = set(combinations(sorted(reaching), 2)) - shown
        shown |= unsaid
        joined = sorted({*near, *(street for pair in unsaid for street in pair)})
        if len(joined) > 1:
            disc = centre.buffer(JUNCTION_RADIUS, quad_segs=6)
            joint = shapely.union_all([disc, *parts[shapely.intersects(parts, centre)]])
            yield disc
            yield from (_link(centre, shapes[street]) for street in joined if not joint.dwithin(shapes[street], SEAM))


def mouth(hub: BaseGeometry, shape: BaseGeometry) -> BaseGeometry:
    """A link for a street that enters the hub by some way that is not on the board."""
    return shapely.Polygon() if hub.dwithin(shape, SEAM) else _link(hub, shape)


def _link(start: BaseGeometry, shape: BaseGeometry) -> BaseGeometry:
    """It aims past any thin tip of the street, and its round end takes only a small bite."""
    body = shape.buffer(-HALF_ARM / 2, quad_segs=2)
    arm = shapely.shortest_line(start, shape if body.is_empty else body)
    tip = arm.interpolate(max(arm.length - HALF_ARM, 0))
    return LineString([arm.coords[0], tip.coords[0]]).buffer(HALF_ARM, quad_segs=4)
