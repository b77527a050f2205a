"""Finds the main square by its name."""

import difflib
import math
from dataclasses import dataclass

import shapely

from app.maps.geometry import XY, heart_of
from app.maps.importing.features import Feature, Frame, Source
from app.maps.importing.names import name_key, names_of
from app.maps.importing.places import clusters, footprint, square_ground
from app.maps.importing.tagging import is_named_way, why_unplayable
from app.refusals import InvalidError

SAME_PLACE = 120  # metres between ways of one name
FARTHEST_FROM_AT = 1500
MOST_LISTED = 8


@dataclass(frozen=True)
class FoundHub:
    name: str
    frame: Frame
    # In the frame's metres.
    features: list[Feature]


def find_hub(source: Source, name: str, at: XY | None) -> FoundHub:
    """`at`, as longitude and latitude, chooses among distant places that share the name."""
    matches, name = _matches(source, name)
    rough = Frame(*matches[0].runs[0][0])
    projected = [rough.project(feature) for feature in matches]
    groups = clusters([footprint(feature) for feature in projected], SAME_PLACE)
    centres = [rough.to_degrees(_centre([projected[index] for index in group])) for group in groups]
    listed = "; ".join(f"{lat:.5f},{lon:.5f}" for lon, lat in centres[:MOST_LISTED])
    if at is None and len(groups) > 1:
        raise InvalidError("hub_ambiguous", name=name, places=listed)
    distances = [math.hypot(*Frame(*centre).to_metres(at or centre)) for centre in centres]
    if min(distances) > FARTHEST_FROM_AT:
        raise InvalidError("hub_not_there", name=name, places=listed)
    nearest = distances.index(min(distances))
    frame = Frame(*centres[nearest])
    return FoundHub(name, frame, [frame.project(matches[index]) for index in groups[nearest]])


def _matches(source: Source, name: str) -> tuple[list[Feature], str]:
    """The features of that name, and the name as the map spells it."""
    key = name_key(name)
    known: dict[str, str] = {}
    matches = []
    for feature in source.features(is_named_way):
        if why_unplayable(feature.tags):
            continue
        own = {name_key(spelling): spelling for spelling in names_of(feature.tags)}
        for own_key, spelling in own.items():
            known[own_key] = max(known.get(own_key, ""), spelling, key=len)
        aliases = (value for tag, value in feature.tags.items() if tag.startswith(("name:", "alt_name")))
        if key in own or key in map(name_key, aliases):
            matches.append(feature)
    if not known:
        raise InvalidError("map_without_streets")
    if not matches:
        containing = sorted((other for other in known if set(key.split()) <= set(other.split())), key=len)
        nearest = list(dict.fromkeys([*containing, *difflib.get_close_matches(key, known, n=5, cutoff=0)]))
        raise InvalidError("hub_unknown", name=name, nearest=", ".join(known[other] for other in nearest[:5]))
    if key in known:
        # Another place's former or foreign name does not compete with a present one.
        return [match for match in matches if key in map(name_key, names_of(match.tags))], known[key]
    return matches, names_of(matches[0].tags)[0]


def _centre(features: list[Feature]) -> XY:
    heart = heart_of(shapely.make_valid(square_ground(features)))
    return heart.x, heart.y
