"""Makes a board from map data."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import shapely

from app.maps.board_file import MAX_STREETS, BoardFile, Street, parse_board
from app.maps.geometry import XY
from app.maps.importing.assembly import assemble, reachable, spare_streets
from app.maps.importing.backdrop import make_backdrop
from app.maps.importing.features import Feature, features_near
from app.maps.importing.formats import open_source
from app.maps.importing.hub_search import FoundHub, find_hub, hub_at
from app.maps.importing.meetings import find_meetings
from app.maps.importing.names import names_of
from app.maps.importing.places import footprint, square_ground
from app.maps.importing.streets import Draft, draft_streets, split_overlong
from app.maps.importing.tagging import Reason, is_settlement, is_square, is_useful, is_way, why_unplayable
from app.maps.importing.unnamed_paths import draft_paths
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
    # The hub is a round place at `at`, and `hub` only names it.
    is_hub_invented: bool = False
    # With these, unnamed paths are streets too: a name for one "by" a %(place)s, and for one by each layer of scenery.
    path_words: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Imported:
    town: BoardFile
    left_out: list[tuple[str, Reason]]
    # What was left out but might be wanted after all, ready to be drawn.
    spare: list[tuple[Street, Reason]]


def import_board(raw: bytes, options: Options) -> Imported:
    """Every street of the board can be reached from its hub."""
    _check(options)
    source = open_source(raw)
    at = (options.at[1], options.at[0]) if options.at else None
    found = hub_at(options.hub, at) if at and options.is_hub_invented else find_hub(source, options.hub, at)
    reach = options.radius * SCENERY_REACH
    features = features_near(source, is_useful, found.frame, reach)
    hub = _hub_draft(found)
    named, links, barred = _sort_ways(features, found, hub, options.radius)
    drafts, stubs = _draft(named, hub, options)
    # A dropped stub still joins the streets at its ends.
    dropped = {node for stub in stubs for node in stub.nodes}
    links += [way for way in named if any(dropped.intersection(run) for run in way.runs)]
    if options.path_words:
        drafts += draft_paths(links, [hub, *drafts], features, options.radius, options.path_words)
    meetings = find_meetings([hub, *drafts], links)
    connected = reachable(hub, meetings)
    streets = [draft for draft in drafts if draft in connected]
    if not streets:
        raise InvalidError("hub_without_streets", name=hub.name, radius=round(options.radius))
    board = {
        "name": options.name or _town_name(features) or hub.name,
        "credit": source.credit,
        "origin": {"lat": round(found.frame.lat, 6), "lon": round(found.frame.lon, 6)},
        **assemble(hub, streets, meetings, options.radius),
        "backdrop": make_backdrop(features, shapely.union_all([draft.course for draft in (hub, *streets)]), reach),
    }
    town = parse_board(board)
    # A scrap of a street that is on the board anyway is not worth a line in the report.
    kept = {draft.name for draft in (hub, *streets)}
    spare = [(stub, Reason.STUB) for stub in stubs if stub.name not in kept]
    spare += [(draft, Reason.UNREACHABLE) for draft in drafts if draft not in connected]
    left_out = {(draft.name, why) for draft, why in spare} | {(names_of(way.tags)[0], why) for way, why in barred}
    private = draft_streets([way for way, why in barred if why is Reason.PRIVATE], hub, options.radius)
    spare += [(draft, Reason.PRIVATE) for draft in private]
    return Imported(town, sorted(left_out), spare_streets(spare[:MAX_STREETS], town, options.radius))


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
    features: list[Feature], found: FoundHub, hub: Draft, radius: float
) -> tuple[list[Feature], list[Feature], list[tuple[Feature, Reason]]]:
    """The ways of streets, the links that may join them, and the named ways that are no place to play."""
    named, links, barred = [], [], []
    for way in (feature for feature in features if is_way(feature.tags) and feature not in found.features):
        names = names_of(way.tags)
        if reason := why_unplayable(way.tags):
            if names and footprint(way).dwithin(shapely.Point(0, 0), radius):
                barred.append((way, reason))
        elif names and not _lies_on_hub(way, hub):
            named.append(way)
        else:
            links.append(way)
    return named, links, barred


def _draft(named: list[Feature], hub: Draft, options: Options) -> tuple[list[Draft], list[Draft]]:
    """The streets, and the stubs that are too short to be one."""
    drafts, stubs = [], []
    for draft in draft_streets(named, hub, options.radius):
        if draft.size >= max(options.shortest, 1) and draft.course.dwithin(shapely.Point(0, 0), options.radius - 2):
            drafts.append(draft)
        else:
            stubs.append(draft)
    if len(drafts) > MAX_STREETS:
        raise InvalidError("too_many_streets", limit=MAX_STREETS)
    uses: Counter[XY] = Counter(node for draft in drafts for node in draft.nodes)
    crossings = {node for node, count in uses.items() if count > 1}
    return [part for draft in drafts for part in split_overlong(draft, crossings, options.longest)], stubs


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
