"""The many ways of one street, as the few lines that a person would draw for it."""

import math

import shapely
from shapely import LineString, Point, Polygon

from app.maps.geometry import joined, lines_of, points_of

# All in metres.
SAME_STREET_GAP = 35
CARRIAGEWAY_GAP = 16
SHORTEST_BRANCH = 14


def centre_lines(lines: list[LineString], area: Polygon | None) -> list[LineString]:
    """One line for parallel carriageways, with the gaps between pieces bridged."""
    kept: list[LineString] = []
    for line in _strokes([half for whole in joined(lines) for half in _there_and_back(whole)]):
        if not kept and not area:
            kept.append(line)
            continue
        drawn = shapely.GeometryCollection([*kept, *([area] if area else [])])
        for branch in joined(lines_of(line.difference(drawn.buffer(CARRIAGEWAY_GAP)))):
            if branch.length >= SHORTEST_BRANCH:
                ends = [Point(branch.coords[0]), Point(branch.coords[-1])]
                bridge = shapely.shortest_line(min(ends, key=drawn.distance), drawn)
                kept += [branch, bridge] if bridge.length <= 2 * SAME_STREET_GAP else [branch]
    return [line for stroke in _strokes(joined(kept)) for line in lines_of(stroke.simplify(1.5))]


def _there_and_back(line: LineString) -> list[LineString]:
    """A line that returns to where it began, as two carriageways do, is cut where it turns."""
    points = points_of(line)
    turn = max(range(len(points)), key=lambda index: math.dist(points[0], points[index]))
    if math.dist(points[0], points[-1]) > CARRIAGEWAY_GAP or math.dist(points[0], points[turn]) < 2 * CARRIAGEWAY_GAP:
        return [line]
    return [LineString(points[: turn + 1]), LineString(points[turn:])]


def _strokes(lines: list[LineString]) -> list[LineString]:
    """Runs each line straight on through forks, so that a name has a long stretch to follow."""
    remaining, strokes = list(lines), []
    while remaining:
        stroke = remaining.pop(0)
        for _ in ("forwards", "backwards"):
            while onward := _straightest(stroke, remaining):
                stroke = LineString([*stroke.coords, *onward.coords[1:]])
            stroke = stroke.reverse()
        strokes.append(stroke)
    return sorted(strokes, key=lambda stroke: -stroke.length)


def _straightest(stroke: LineString, remaining: list[LineString]) -> LineString | None:
    """Takes from `remaining` the line that best continues `stroke`, unless all turn sharply."""
    end, behind = stroke.coords[-1], stroke.interpolate(max(stroke.length - 10, 0))
    best, straightness = None, 0.85
    for line in remaining:
        if end in (line.coords[0], line.coords[-1]):
            onward = line if line.coords[0] == end else line.reverse()
            directness = behind.distance(onward.interpolate(10)) / (min(stroke.length, 10) + min(line.length, 10))
            if directness > straightness:
                best, straightness = (line, onward), directness
    if best is None:
        return None
    remaining.remove(best[0])
    return best[1]
