"""Invents geometry for a board that lacks it, so that neighbours lie side by side round the hub."""

import math
from collections import deque
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point

from app.maps.board_file import MAX_METRES, BoardFile
from app.maps.geometry import XY, points_of

STEP = 100.0
HUB_RADIUS = 42.0
Table = NDArray[np.float64]


def with_geometry(town: BoardFile) -> BoardFile:
    """The board itself if every street is drawn; otherwise a schematic of it, with no scenery."""
    return town if town.is_drawn else schematic_at(town, arrange(town))


def schematic_at(town: BoardFile, places: dict[str, XY]) -> BoardFile:
    groups = dict.fromkeys(tuple(sorted(set(junction.streets))) for junction in town.junctions)
    meetings = {group: _mean([places[street] for street in group]) for group in groups if len(group) > 1}
    ends: dict[str, list[XY]] = {street: [] for street in places}
    for street in dict.fromkeys(town.hub.streets):
        x, y = places[street]
        share = HUB_RADIUS / (math.hypot(x, y) or 1)
        ends[street].append((x * share, y * share))
    for group, point in meetings.items():
        for street in group:
            ends[street].append(point)
    streets = [
        {**street.model_dump(), "lines": _lines(places[street.id], ends[street.id]), "area": None, "spot": None}
        for street in town.streets
    ]
    hub = {**town.hub.model_dump(), "area": points_of(Point(0, 0).buffer(HUB_RADIUS).exterior)}
    junctions = [{"streets": group, "at": point} for group, point in meetings.items()]
    return BoardFile.model_validate(
        {"name": town.name, "credit": town.credit, "hub": hub, "streets": streets, "junctions": junctions}
    )


def arrange(town: BoardFile) -> dict[str, XY]:
    """Stress majorisation: distances on paper come as close as they can to steps on the board."""
    steps = _steps(town)
    count = len(steps)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ steps**2 @ centring / 2)
    # A nudge parts streets that the board's symmetry would put on one point.
    nudge = np.random.default_rng(0).normal(0, 0.15, (count, 2))
    points = vectors[:, [-1, -2]] * np.sqrt(values[[-1, -2]].clip(0)) + nudge
    weights = 1 / (steps + np.eye(count)) ** 2 - np.eye(count)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(min(300, 30_000 // count)):
        apart = np.hypot(*(axis[:, None] - axis for axis in points.T))
        pushes = weights * steps / apart.clip(1e-6)
        points = inverse @ (pushes.sum(axis=1)[:, None] * points - pushes @ points)
    # Turn the longest direction level, as screens are wide.
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    points -= points[0]
    points *= min(STEP, MAX_METRES / 4 / np.abs(points).max())
    return {street.id: (float(x), float(y)) for street, (x, y) in zip(town.streets, points[1:], strict=True)}


def _steps(town: BoardFile) -> Table:
    """Junctions to pass between any two streets. Row 0 is the hub; teleports do not count."""
    rows = {street.id: row for row, street in enumerate(town.streets, 1)}
    links: list[set[int]] = [set() for _ in range(len(rows) + 1)]
    groups = [{rows[street] for street in junction.streets} for junction in town.junctions]
    for group in (*groups, *({0, rows[street]} for street in town.hub.streets)):
        for row in group:
            links[row] |= group
    steps = np.full((len(links), len(links)), np.inf)
    for start in range(len(links)):
        found, queue = {start: 0}, deque([start])
        while queue and len(found) < len(links):
            row = queue.popleft()
            for other in links[row].difference(found):
                found[other] = found[row] + 1
                queue.append(other)
        steps[start, list(found)] = list(found.values())
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() * 0.6 + 1.5
    # The hub is wide, and wider the more streets enter it.
    width = max(0.1, len(town.hub.streets) / 24)
    steps[0, 1:] += width
    steps[1:, 0] += width
    return steps


def _lines(place: XY, ends: list[XY]) -> list[list[XY]]:
    """A curve through the street's place between its two farthest junctions, with a spur to each other one."""
    x, y = place
    if not ends:
        return [[(x - STEP / 2, y), (x + STEP / 2, y)]]
    if len(ends) == 1:
        heading = math.atan2(y - ends[0][1], x - ends[0][0])
        return [[ends[0], (x + math.cos(heading) * STEP * 0.4, y + math.sin(heading) * STEP * 0.4)]]
    first, last = max(combinations(ends[:30], 2), key=lambda pair: math.dist(*pair))
    middle = _mean([first, last])
    control = (x + (x - middle[0]) / 2, y + (y - middle[1]) / 2)
    curve = [_between(_between(first, control, s / 10), _between(control, last, s / 10), s / 10) for s in range(11)]
    spurs = [shapely.shortest_line(LineString(curve), Point(end)) for end in ends]
    return [curve, *(points_of(spur) for spur in spurs if spur.length > 1)]


def _between(one: XY, other: XY, share: float) -> XY:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _mean(points: list[XY]) -> XY:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
