"""Finds the main square by its name."""

import difflib
import math
from dataclasses import dataclass

import shapely

from app.maps.geometry import XY, heart_of
from app.maps.importing.features import Feature, Frame, Source, Tags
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
    places = places_of(matches)
    centres = [centre for centre, _ in places]
    listed = "; ".join(f"{lat:.5f},{lon:.5f}" for lon, lat in centres[:MOST_LISTED])
    if at is None and len(places) > 1:
        raise InvalidError("hub_ambiguous", name=name, places=listed)
    distances = [math.hypot(*Frame(*centre).to_metres(at or centre)) for centre in centres]
    if min(distances) > FARTHEST_FROM_AT:
        raise InvalidError("hub_not_there", name=name, places=listed)
    nearest = distances.index(min(distances))
    frame = Frame(*centres[nearest])
    return FoundHub(name, frame, [frame.project(feature) for feature in places[nearest][1]])


def hub_at(name: str, at: XY) -> FoundHub:
    """A round hub at a chosen point, where the map knows no square."""
    return FoundHub(name, Frame(*at), [Feature({}, [[(0, 0)]])])


def places_of(namesakes: list[Feature]) -> list[tuple[XY, list[Feature]]]:
    """The separate places that features of one name make up, each with its centre, all in degrees."""
    rough = Frame(*namesakes[0].runs[0][0])
    projected = [rough.project(feature) for feature in namesakes]
    return [
        (rough.to_degrees(_centre([projected[index] for index in group])), [namesakes[index] for index in group])
        for group in clusters([footprint(feature) for feature in projected], SAME_PLACE)
    ]


def _matches(source: Source, name: str) -> tuple[list[Feature], str]:
    """The features of that name, and the name as the map spells it."""
    key = name_key(name)
    known: dict[str, str] = {}

    def is_match(tags: Tags) -> bool:
        if not is_named_way(tags) or why_unplayable(tags):
            return False
        own = {name_key(spelling): spelling for spelling in names_of(tags)}
        for own_key, spelling in own.items():
            known[own_key] = max(known.get(own_key, ""), spelling, key=len)
        aliases = (value for tag, value in tags.items() if tag.startswith(("name:", "alt_name")))
        return key in own or key in map(name_key, aliases)

    matches = list(source.features(is_match))
    # Ways whose nodes are all missing have names, but no place.
    if not known or (key in known and not matches):
        raise InvalidError("map_without_streets")
    if not matches:
        containing = sorted((other for other in known if set(key.split()) <= set(other.split())), key=len)
        nearest = list(dict.fromkeys([*containing, *difflib.get_close_matches(key, known, n=5, cutoff=0)]))
        raise InvalidError("hub_unknown", name=name, nearest=", ".join(known[other] for other in nearest[:5]))
    # Another place's former or foreign name does not compete with a present one.
    if present := [match for match in matches if key in map(name_key, names_of(match.tags))]:
        return present, known[key]
    return matches, names_of(matches[0].tags)[0]


def _centre(features: list[Feature]) -> XY:
    heart = heart_of(shapely.make_valid(square_ground(features)))
    return heart.x, heart.y
