"""Streets made of the ways that have no name, for a town with too few that have one."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import XY, lines_of, points_of
from app.maps.importing.features import Feature
from app.maps.importing.names import LONGEST_NAME, name_key, names_of, unused_name
from app.maps.importing.places import footprint
from app.maps.importing.streets import Draft, split_overlong
from app.maps.importing.tagging import is_off_ground, is_walkway, scenery_layer

MOST_PATHS = 24
SHARPEST_TURN = math.radians(50)
# All in metres.
SHORTEST, LONGEST = 60, 350
ALONGSIDE = 18
IN_SIGHT = 30
_SIGHTS = ("landmarks", "parks", "water", "buildings")


def draft_paths(
    links: list[Feature], taken: list[Draft], scenery: list[Feature], radius: float, words: Mapping[str, str]
) -> list[Draft]:
    """The longest first. `taken` is the hub and then the streets; `words` is what `Options.path_words` says."""
    field = Point(0, 0).buffer(radius).difference(taken[0].course.buffer(0))
    ways = [way for way in links if is_walkway(way.tags) and not way.is_area and not names_of(way.tags)]
    aloft = {point for way in ways if is_off_ground(way.tags) for run in way.runs for point in run}
    covered = shapely.union_all([draft.course.buffer(ALONGSIDE) for draft in taken])
    lines = [line for way in ways for line in lines_of(footprint(way).intersection(field))]
    strokes = _strokes(lines, {node for draft in taken for node in draft.nodes})
    crossings = {point for way in ways for run in way.runs for point in (run[0], run[-1])}
    paths: list[Draft] = []
    for line in sorted(strokes, key=lambda line: -line.length):
        for path in split_overlong(Draft("", [line], None, set(points_of(line)), aloft=aloft), crossings, LONGEST):
            # Not a pavement, nor the twin of a path that is there already.
            if (
                len(paths) < MOST_PATHS
                and path.size >= SHORTEST
                and path.course.difference(covered).length > path.size / 2
            ):
                covered = covered.union(path.course.buffer(ALONGSIDE))
                paths.append(path)
    _name(paths, taken, scenery, words)
    return paths


def _strokes(lines: list[LineString], on_streets: set[XY]) -> Iterator[LineString]:
    """Ways joined end to end wherever a walker would go straight on."""
    onward: dict[XY, set[XY]] = defaultdict(set)
    steps = [step for line in lines for step in pairwise(points_of(line)) if step[0] != step[1]]
    for one, other in steps:
        onward[one].add(other)
        onward[other].add(one)
    forks = on_streets | {point for point, others in onward.items() if len(others) > 2}

    def walk(points: list[XY]) -> list[XY]:
        onward[points[-1]].discard(points[-2])
        onward[points[-2]].discard(points[-1])
        while choices := sorted((_turn(points[-2], points[-1], each), each) for each in onward[points[-1]]):
            turn, point = choices[0]
            if points[-1] in forks and turn > SHARPEST_TURN:
                break
            onward[points[-1]].remove(point)
            onward[point].remove(points[-1])
            points.append(point)
        return points

    for one, other in sorted(steps, key=lambda step: -math.dist(*step)):
        if other in onward[one]:
            yield LineString(walk(walk([one, other])[::-1]))


def _turn(before: XY, here: XY, after: XY) -> float:
    first, second = (math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in ((before, here), (here, after)))
    return abs(math.remainder(second - first, math.tau))


def _name(paths: list[Draft], streets: list[Draft], scenery: list[Feature], words: Mapping[str, str]) -> None:
    sights = [
        (layer, feature, feature.enclosed().union(footprint(feature)))
        for feature in scenery
        if (layer := scenery_layer(feature.tags)) and (layer != "buildings" or names_of(feature.tags))
    ]
    used = {name_key(street.name): street.name for street in streets}
    for path in paths:
        names = [name[:LONGEST_NAME] for name in _names_for(path.lines[0], streets, sights, words)]
        path.name = next((name for name in names if name_key(name) not in used), None) or unused_name(
            names[0], used.values()
        )
        used[name_key(path.name)] = path.name


def _names_for(
    line: LineString, streets: list[Draft], sights: list[tuple[str, Feature, BaseGeometry]], words: Mapping[str, str]
) -> Iterator[str]:
    """The best first. Another place's name is never bent, as Czech would need it to be."""
    middle = line.interpolate(0.5, normalized=True)
    passed = sorted(
        (sight for sight in sights if sight[2].dwithin(middle, IN_SIGHT)),
        key=lambda sight: (_SIGHTS.index(sight[0]), sight[2].distance(middle)),
    )
    yield from (words["by"] % {"place": name} for _, feature, _ in passed for name in names_of(feature.tags)[:1])
    yield from (words[layer] for layer, _, _ in passed if layer in words)
    nearest = sorted(streets, key=lambda street: street.course.distance(line))
    yield from (
        words["by"] % {"place": street.name}
        for street in nearest[:1] + [each for each in nearest[1:] if each.course.dwithin(line, 5)]
    )
