"""What OpenStreetMap's tags mean for the game."""

from enum import StrEnum

from app.maps.importing.features import Tags
from app.maps.importing.names import names_of, sounds_like_square

OSM_CREDIT = "© OpenStreetMap contributors, ODbL"
# Whatever has none of these keys is of no use to a board.
KEYS = ("highway", "place", "building", "natural", "waterway", "landuse", "leisure", "amenity")

_BUSY = {"trunk", "primary", "secondary", "trunk_link", "primary_link", "secondary_link"}
_WAYS = _BUSY | {
    *("tertiary", "tertiary_link", "unclassified", "residential", "living_street", "pedestrian", "service", "road"),
    *("footway", "path", "steps", "cycleway", "track", "bridleway"),
}
_CLOSED = {"private", "no", "military", "permit"}
_WALKWAYS = {
    "footway",
    "path",
    "steps",
    "cycleway",
    "track",
    "pedestrian",
    "living_street",
    "residential",
    "unclassified",
}
_GREEN = {
    "leisure": {"park", "garden", "common", "playground", "pitch"},
    "landuse": {"grass", "forest", "meadow", "village_green", "recreation_ground", "cemetery", "orchard", "vineyard"},
    "natural": {"wood", "scrub", "grassland"},
}
_LANDMARKS = {"church", "cathedral", "chapel", "synagogue", "mosque", "castle"}
WATERWAY_WIDTHS = {"river": 24, "canal": 10, "stream": 4}
# Beside buildings, all that `scenery_layer` draws.
SCENERY_TAGS = {
    "leisure": _GREEN["leisure"],
    "landuse": _GREEN["landuse"] | {"basin", "reservoir"},
    "natural": _GREEN["natural"] | {"water"},
    "waterway": {"riverbank", *WATERWAY_WIDTHS},
}


class Reason(StrEnum):
    """Why a named street is not on the board."""

    PRIVATE = "private"
    INDOORS = "indoors"
    NO_WALKING = "no_walking"
    STUB = "stub"
    UNREACHABLE = "unreachable"


def is_square(tags: Tags) -> bool:
    return tags.get("place") == "square" or (tags.get("amenity") == "marketplace" and "building" not in tags)


def is_way(tags: Tags) -> bool:
    """A road, path or square, whether or not one may play there."""
    return is_square(tags) or tags.get("highway") in {*_WAYS, "motorway", "motorway_link", "corridor"}


def is_named_way(tags: Tags) -> bool:
    return is_way(tags) and bool(names_of(tags))


def is_walkway(tags: Tags) -> bool:
    """Could be a street of its own: not a pavement, a crossing or a drive, and not for customers or pupils only."""
    is_beside = tags.get("footway") in ("sidewalk", "crossing") or tags.get("area") == "yes"
    return tags.get("highway") in _WALKWAYS and not is_beside and tags.get("access") not in ("customers", "delivery")


def is_paved_area(tags: Tags) -> bool:
    return is_square(tags) or tags.get("area") == "yes" or any(map(sounds_like_square, names_of(tags)[:1]))


def is_busy(tags: Tags) -> bool:
    return tags.get("highway") in _BUSY


def is_off_ground(tags: Tags) -> bool:
    return tags.get("bridge", "no") != "no" or tags.get("tunnel") == "yes"


def why_unplayable(tags: Tags) -> Reason | None:
    highway, foot = tags.get("highway", ""), tags.get("foot")
    is_road_tunnel = tags.get("tunnel") == "yes" and is_busy(tags)
    if highway == "corridor" or tags.get("indoor", "no") != "no" or is_road_tunnel:
        return Reason.INDOORS
    is_platform = "platform" in (tags.get("public_transport"), tags.get("railway"))
    if highway.startswith("motorway") or tags.get("motorroad") == "yes" or foot == "no" or is_platform:
        return Reason.NO_WALKING
    if _CLOSED.intersection((foot or tags.get("access:foot") or tags.get("access", "")).replace(" ", "").split(";")):
        return Reason.PRIVATE
    return None


def is_settlement(tags: Tags) -> bool:
    return tags.get("place") in ("city", "town", "village") and bool(names_of(tags))


def scenery_layer(tags: Tags) -> str | None:
    if tags.get("building", "no") != "no":
        is_sight = tags["building"] in _LANDMARKS or tags.get("amenity") in ("place_of_worship", "townhall")
        return "landmarks" if is_sight or tags.get("historic") == "castle" else "buildings"
    if tags.get("natural") == "water" or tags.get("landuse") in ("basin", "reservoir"):
        return "water"
    if tags.get("waterway") in ("riverbank", *WATERWAY_WIDTHS) and tags.get("tunnel", "no") == "no":
        return "water"
    return "parks" if any(tags.get(key) in values for key, values in _GREEN.items()) else None


def is_useful(tags: Tags) -> bool:
    return is_way(tags) or is_settlement(tags) or scenery_layer(tags) is not None
