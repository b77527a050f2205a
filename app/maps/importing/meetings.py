"""Where streets really meet: at a shared node, through a short unnamed link, or at a sketch's loose end."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import shapely
from shapely import Point

from app.maps.geometry import XY
from app.maps.importing.features import Feature
from app.maps.importing.streets import Draft

# All in metres.
LONGEST_LINK = 40
SKETCH_TOLERANCE = 12
SAME_JUNCTION = 20
REPEATED_JUNCTION = 60


@dataclass
class Meeting:
    streets: set[Draft]
    at: XY


def find_meetings(drafts: list[Draft], links: list[Feature]) -> list[Meeting]:
    """`drafts` includes the hub, as one more square."""
    owners: dict[XY, set[Draft]] = defaultdict(set)
    for draft in drafts:
        for node in sorted(draft.nodes):
            owners[node].add(draft)
    meetings = [Meeting(set(streets), node) for node, streets in owners.items() if len(streets) > 1]
    meetings += _loose_ends(drafts)
    met = {frozenset(pair) for meeting in meetings for pair in combinations(meeting.streets, 2)}
    for meeting in (*_sketched_crossings(drafts), *_entering_squares(drafts), *_through_links(owners, links)):
        if frozenset(meeting.streets) not in met:
            met.add(frozenset(meeting.streets))
            meetings.append(meeting)
    return meetings


def _loose_ends(drafts: list[Draft]) -> Iterator[Meeting]:
    courses = shapely.STRtree([draft.course for draft in drafts])
    for draft in drafts:
        for end in draft.loose_ends:
            near = {drafts[index] for index in courses.query(Point(end), "dwithin", SKETCH_TOLERANCE)}
            if near - {draft}:
                yield Meeting({draft, *near}, end)


def _sketched_crossings(drafts: list[Draft]) -> Iterator[Meeting]:
    """Nobody who draws by hand puts a common point on every crossroads."""
    sketched = [draft for draft in drafts if draft.loose_ends and not draft.aloft]
    tree = shapely.STRtree([shapely.MultiLineString(draft.lines) for draft in sketched])
    for index, lines in enumerate(tree.geometries):
        for other in sorted(tree.query(lines, "crosses")):
            place = lines.intersection(tree.geometries[other]).representative_point()
            yield Meeting({sketched[index], sketched[other]}, (place.x, place.y))


def _entering_squares(drafts: list[Draft]) -> Iterator[Meeting]:
    """A square is often outlined with no node in common with the streets that run onto it."""
    nodes = [(node, draft) for draft in drafts for node in sorted(draft.nodes - draft.aloft)]
    tree = shapely.STRtree([Point(node) for node, _ in nodes])
    for square in drafts:
        if square.area:
            for node, draft in (nodes[index] for index in sorted(tree.query(square.area, "dwithin", 0.5))):
                if draft is not square:
                    yield Meeting({square, draft}, node)


def _through_links(owners: dict[XY, set[Draft]], links: list[Feature]) -> list[Meeting]:
    """Shortest first. A link ends at the first street that it reaches, so links never add up."""
    onward: dict[XY, list[XY]] = defaultdict(list)
    for one, other in (step for link in links for run in link.runs for step in pairwise(run)):
        onward[one].append(other)
        onward[other].append(one)
    found = []
    for start in sorted(owners.keys() & onward.keys()):
        queue, seen = [(0.0, start)], set()
        while queue and queue[0][0] <= LONGEST_LINK:
            walked, node = heapq.heappop(queue)
            if node in seen:
                continue
            seen.add(node)
            if node != start and node in owners:
                pairs = ({one, other} for one in owners[start] for other in owners[node] if one is not other)
                middle = ((start[0] + node[0]) / 2, (start[1] + node[1]) / 2)
                found += [(walked, Meeting(pair, middle)) for pair in pairs]
                continue
            for other in onward[node]:
                heapq.heappush(queue, (walked + math.dist(node, other), other))
    return [meeting for _, meeting in sorted(found, key=lambda link: (link[0], link[1].at))]


def as_junctions(meetings: list[Meeting]) -> list[Meeting]:
    """One junction for what a person sees as one crossing."""
    crossings: list[list[Meeting]] = []
    for meeting in sorted(meetings, key=lambda meeting: (-len(meeting.streets), meeting.at)):
        for crossing in crossings:
            is_close = all(math.dist(meeting.at, other.at) <= SAME_JUNCTION for other in crossing)
            if is_close and any(meeting.streets & other.streets for other in crossing):
                crossing.append(meeting)
                break
        else:
            crossings.append([meeting])
    junctions: list[Meeting] = []
    for merged in sorted(map(_merge, crossings), key=lambda meeting: -len(meeting.streets)):
        # A street along a square's edge meets it at every node.
        reach = REPEATED_JUNCTION if any(street.area for street in merged.streets) else SAME_JUNCTION
        near = (kept for kept in junctions if math.dist(kept.at, merged.at) <= reach)
        if not any(merged.streets <= kept.streets for kept in near):
            junctions.append(merged)
    return junctions


def _merge(crossing: list[Meeting]) -> Meeting:
    centre = shapely.MultiPoint([meeting.at for meeting in crossing]).centroid
    return Meeting({street for meeting in crossing for street in meeting.streets}, (centre.x, centre.y))
