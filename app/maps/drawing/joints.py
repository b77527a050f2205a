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
Meeting = tuple[Point, Sequence[str]]


def joints(meetings: Sequence[Meeting], cores: Mapping[str, BaseGeometry]) -> Iterator[BaseGeometry]:
    """Discs, with arms to the streets that end short of them. `cores` are what is seen of each street, less its rim.

    Where a street lies hidden under a square, a disc would stand alone. It is left out if others say the same.
    """
    arms = [{street: shapely.shortest_line(at, cores[street]) for street in streets} for at, streets in meetings]
    short = [sorted(street for street, arm in each.items() if arm.length <= LONGEST_ARM) for each in arms]
    shown = {pair for streets in short for pair in combinations(streets, 2)}
    for (centre, _), reaching, near in zip(meetings, arms, short, strict=True):
        unsaid = set(combinations(sorted(reaching), 2)) - shown
        shown |= unsaid
        joined = sorted({*near, *(street for pair in unsaid for street in pair)})
        if len(joined) > 1:
            links = (_link(reaching[street]) for street in joined if reaching[street].length > JUNCTION_RADIUS - 4)
            yield shapely.union_all([centre.buffer(JUNCTION_RADIUS, quad_segs=6), *links])


def mouth(hub: BaseGeometry, core: BaseGeometry) -> BaseGeometry:
    """A link for a street that enters the hub by some way that is not on the board."""
    return shapely.Polygon() if hub.dwithin(core, HALF_ARM) else _link(shapely.shortest_line(hub, core))


def _link(arm: LineString) -> BaseGeometry:
    return arm.buffer(HALF_ARM, quad_segs=4)
