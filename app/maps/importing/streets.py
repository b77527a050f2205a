"""Named ways become streets: cropped, with their pieces and carriageways merged."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from app.maps.geometry import XY, lines_of, points_of, polygons_of
from app.maps.importing.centre_lines import SAME_STREET_GAP, centre_lines
from app.maps.importing.features import Feature
from app.maps.importing.names import name_key, names_of
from app.maps.importing.places import clusters, footprint, square_ground, usual_spelling
from app.maps.importing.tagging import is_busy, is_off_ground, is_paved_area

# All in metres.
BULGE = 20
SQUARE_HALF_WIDTH = 7


@dataclass(eq=False)
class Draft:
    """A street in the making. `nodes` are the mapped points at which it can meet others."""

    name: str
    lines: list[LineString]
    area: Polygon | None
    nodes: set[XY]
    busy: bool = False
    loose_ends: list[XY] = field(default_factory=list)
    # Its nodes on bridges and in tunnels, which pass a square without entering it.
    aloft: set[XY] = field(default_factory=set)

    @property
    def course(self) -> BaseGeometry:
        return shapely.GeometryCollection([*self.lines, *([self.area] if self.area else [])])

    @property
    def size(self) -> float:
        return sum(line.length for line in self.lines) + (self.area.length / 2 if self.area else 0)


def draft_streets(named: list[Feature], hub: Draft, radius: float) -> list[Draft]:
    by_name: dict[str, list[Feature]] = defaultdict(list)
    for feature in named:
        by_name[name_key(names_of(feature.tags)[0])].append(feature)
    playground = _playground(list(by_name.values()), radius).difference(hub.course.buffer(0))
    drafts = []
    for _, features in sorted(by_name.items()):
        pieces = [(feature, line) for feature in features for line in _cropped(feature, playground)]
        for group in clusters([line for _, line in pieces], SAME_STREET_GAP):
            drafts.append(_draft(usual_spelling(features), [pieces[index] for index in group], playground))
    return drafts


def _playground(streets: list[list[Feature]], radius: float) -> BaseGeometry:
    """A circle that bulges round any crossing just outside it, lest two streets stop a few steps short of meeting."""
    circle = Point(0, 0).buffer(radius, quad_segs=24)
    uses = Counter(node for ways in streets for node in {node for way in ways for run in way.runs for node in run})
    crossings = (Point(node) for node, count in uses.items() if count > 1 and 0 < math.hypot(*node) - radius < BULGE)
    bulges = (circle.intersection(point.buffer(4 * BULGE)).union(point.buffer(1)).convex_hull for point in crossings)
    return shapely.union_all([circle, *bulges])


def _cropped(feature: Feature, playground: BaseGeometry) -> list[LineString]:
    return lines_of(footprint(feature).intersection(playground))


def _draft(name: str, pieces: list[tuple[Feature, LineString]], playground: BaseGeometry) -> Draft:
    features = list({id(feature): feature for feature, _ in pieces}.values())
    lines = [line for _, line in pieces]
    area = _square([feature for feature in features if feature.is_area or is_paved_area(feature.tags)], playground)
    if area and not area.dwithin(shapely.MultiLineString(lines), 1):
        area = None
    outside = lines_of(shapely.MultiLineString(lines).difference(area.buffer(5))) if area else lines
    nodes = {point for line in lines for point in points_of(line)}
    sketched = (run for feature in features if feature.is_sketch for run in feature.runs)
    return Draft(
        name,
        centre_lines(outside, area),
        area,
        nodes,
        busy=any(is_busy(feature.tags) for feature in features),
        loose_ends=[end for run in sketched for end in (run[0], run[-1]) if end in nodes],
        aloft={point for feature, line in pieces if is_off_ground(feature.tags) for point in points_of(line)},
    )


def _square(features: list[Feature], playground: BaseGeometry) -> Polygon | None:
    """The wide part of a square; None for one that is mapped as a mere line."""
    if not features:
        return None
    ground = square_ground(features).buffer(0).intersection(playground)
    is_outlined = any(feature.is_area or feature.tags.get("area") == "yes" for feature in features)
    if not is_outlined:
        ground = ground.buffer(-SQUARE_HALF_WIDTH).buffer(SQUARE_HALF_WIDTH, quad_segs=2)
    parts = polygons_of(ground)
    return Polygon(max(parts, key=lambda part: part.area).exterior) if parts else None


def split_overlong(draft: Draft, crossings: set[XY], longest: float) -> list[Draft]:
    """Halves a street at the crossing nearest its middle, until no part that can be halved is too long."""
    if draft.area or not draft.lines or draft.lines[0].length <= longest:
        return [draft]
    main, *branches = draft.lines
    cuts = [(main.project(Point(node)), node) for node in draft.nodes & crossings]
    cuts = [cut for cut in cuts if 0.25 < cut[0] / main.length < 0.75]
    if not cuts:
        return [draft]
    offset, crossing = min(cuts, key=lambda cut: (abs(cut[0] - main.length / 2), cut[1]))
    stretches = (substring(main, 0, offset), substring(main, offset, main.length))
    halves = [
        Draft(draft.name, lines_of(stretch), None, {crossing}, draft.busy, [], draft.aloft) for stretch in stretches
    ]
    for branch in branches:
        halves[main.project(branch.centroid) > offset].lines.append(branch)
    for node in draft.nodes:
        half = halves[main.project(Point(node)) > offset]
        half.nodes.add(node)
        half.loose_ends += [node] if node in draft.loose_ends else []
    return [part for half in halves for part in split_overlong(half, crossings, longest)]
