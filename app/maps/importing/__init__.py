"""Makes a board from map data."""

import math
from collections import Counter
from dataclasses import dataclass

import shapely

from app.maps.board_file import MAX_STREETS, BoardFile, parse_board
from app.maps.geometry import XY
from app.maps.importing.assembly import assemble, reachable
from app.maps.importing.backdrop import make_backdrop
from app.maps.importing.features import Feature, features_near
from app.maps.importing.formats import open_source
from app.maps.importing.hub_search import FoundHub, find_hub
from app.maps.importing.meetings import find_meetings
from app.maps.importing.names import names_of
from app.maps.importing.places import footprint, square_ground
from app.maps.importing.streets import Draft, draft_streets, split_overlong
from app.maps.importing.tagging import Reason, is_settlement, is_square, is_useful, is_way, why_unplayable
from app.refusals import InvalidError

SMALLEST_RADIUS, LARGEST_RADIUS = 50, 2000
SCENERY_REACH = 1.45  # times the radius


@dataclass(frozen=True)
class Options:
    """Lengths are in metres. `at` is a latitude and a longitude."""

    hub: str
    at: tuple[float, float] | None = None
    radius: float = 400
    shortest: float = 30
    longest: float = math.inf
    name: str | None = None


@dataclass(frozen=True)
class Imported:
    town: BoardFile
    left_out: list[tuple[str, Reason]]


def import_board(raw: bytes, options: Options) -> Imported:
    """Every street of the board can be reached from its hub."""
    _check(options)
    source = open_source(raw)
    found = find_hub(source, options.hub, (options.at[1], options.at[0]) if options.at else None)
    reach = options.radius * SCENERY_REACH
    features = features_near(source.features(is_useful), found.frame, reach)
    hub = _hub_draft(found)
    drafts, links, left_out = _sort_ways(features, found, hub, options)
    meetings = find_meetings([hub, *drafts], links)
    connected = reachable(hub, meetings)
    streets = [draft for draft in drafts if draft in connected]
    left_out += [(draft.name, Reason.UNREACHABLE) for draft in drafts if draft not in connected]
    if not streets:
        raise InvalidError("hub_without_streets", name=hub.name, radius=round(options.radius))
    board = {
        "name": options.name or _town_name(features) or hub.name,
        "credit": source.credit,
        "origin": {"lat": round(found.frame.lat, 6), "lon": round(found.frame.lon, 6)},
        **assemble(hub, streets, meetings, options.radius),
        "backdrop": make_backdrop(features, shapely.union_all([draft.course for draft in (hub, *streets)]), reach),
    }
    # A scrap of a street that is on the board anyway is not worth a line in the report.
    kept = {draft.name for draft in (hub, *streets)}
    notable = {(name, why) for name, why in left_out if name not in kept or why is not Reason.STUB}
    return Imported(parse_board(board), sorted(notable))


def _check(options: Options) -> None:
    if not SMALLEST_RADIUS <= options.radius <= LARGEST_RADIUS:
        raise InvalidError("radius_out_of_range", least=SMALLEST_RADIUS, most=LARGEST_RADIUS)
    if not 0 <= 2 * options.shortest < options.longest:
        raise InvalidError("street_lengths_out_of_range")
    if options.at and not (abs(options.at[0]) <= 90 and abs(options.at[1]) <= 180):
        raise InvalidError("bad_position", value="{},{}".format(*options.at))


def _hub_draft(found: FoundHub) -> Draft:
    nodes = {node for feature in found.features for run in feature.runs for node in run}
    return Draft(found.name, [], square_ground(found.features), nodes)


def _sort_ways(
    features: list[Feature], found: FoundHub, hub: Draft, options: Options
) -> tuple[list[Draft], list[Feature], list[tuple[str, Reason]]]:
    """Streets, the links that may join them, and what is no place to play."""
    named, links, left_out = [], [], []
    for way in (feature for feature in features if is_way(feature.tags) and feature not in found.features):
        names = names_of(way.tags)
        if reason := why_unplayable(way.tags):
            if names and footprint(way).dwithin(shapely.Point(0, 0), options.radius):
                left_out.append((names[0], reason))
        elif names and not _lies_on_hub(way, hub):
            named.append(way)
        else:
            links.append(way)
    drafts, stubs = [], []
    for draft in draft_streets(named, hub, options.radius):
        if draft.size >= max(options.shortest, 1) and draft.course.dwithin(shapely.Point(0, 0), options.radius - 2):
            drafts.append(draft)
        else:
            stubs.append(draft)
    if len(drafts) > MAX_STREETS:
        raise InvalidError("too_many_streets", limit=MAX_STREETS)
    # A dropped stub still joins the streets at its ends.
    dropped = {node for stub in stubs for node in stub.nodes}
    links += [way for way in named if any(dropped.intersection(run) for run in way.runs)]
    left_out += [(stub.name, Reason.STUB) for stub in stubs]
    uses: Counter[XY] = Counter(node for draft in drafts for node in draft.nodes)
    crossings = {node for node, count in uses.items() if count > 1}
    return [part for draft in drafts for part in split_overlong(draft, crossings, options.longest)], links, left_out


def _lies_on_hub(way: Feature, hub: Draft) -> bool:
    """A market on the main square is part of it, not a street."""
    if not is_square(way.tags):
        return False
    ground = way.enclosed()
    return ground.intersection(hub.course.buffer(10)).area > ground.area / 2


def _town_name(features: list[Feature]) -> str | None:
    settlements = [feature for feature in features if is_settlement(feature.tags)]
    nearest = min(settlements, key=lambda place: math.hypot(*place.runs[0][0]), default=None)
    return names_of(nearest.tags)[0] if nearest else None
