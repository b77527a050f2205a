"""Overpass JSON and GeoJSON."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from app.maps.geometry import XY
from app.maps.importing.broken_off import check_complaint
from app.maps.importing.features import Feature, Source, Tags, Window, unbroken_runs
from app.maps.importing.tagging import KEYS, OSM_CREDIT
from app.reading import validate
from app.refusals import InvalidError

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
# Tags that say a named line is something other than a street.
_OTHER_KEYS = (*KEYS, "railway", "route", "boundary", "barrier", "power", "public_transport", "@id")
_SWITCHES = ("bridge", "tunnel", "area", "indoor", "building", "motorroad", "foot", "access")
_SWITCH = {"true": "yes", "1": "yes", "yes": "yes", "false": "no", "0": "no", "no": "no"}
# How deep the lists round a position are nested.
_DEPTHS = {"Point": 0, "LineString": 1, "MultiLineString": 2, "Polygon": 2, "MultiPolygon": 3}


@dataclass(frozen=True)
class _Loaded:
    everything: list[Feature]
    credit: str | None

    def features(self, wanted: Callable[[Tags], bool], window: Window | None = None) -> Iterator[Feature]:
        return (feature for feature in self.everything if feature.runs and wanted(feature.tags))


class _Located(BaseModel):
    lat: Latitude | None = None
    lon: Longitude | None = None

    @property
    def point(self) -> XY | None:
        return None if self.lon is None or self.lat is None else (self.lon, self.lat)


class _Member(BaseModel):
    type: str
    ref: int = 0
    geometry: list[_Located | None] = []


class _Element(_Located):
    type: Literal["node", "way", "relation", "area", "count"]
    id: int = 0
    tags: dict[str, Any] | None = None
    nodes: list[int] = []
    geometry: list[_Located | None] = []
    members: list[_Member] = []


class _Overpass(BaseModel):
    elements: list[_Element]


class _Geometry(BaseModel):
    type: Literal[
        "Point", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "MultiPoint", "GeometryCollection"
    ]
    coordinates: list[Any] = []
    geometries: list["_Geometry"] = []

    def parts(self) -> list["_Geometry"]:
        return [part for each in self.geometries for part in each.parts()] if self.geometries else [self]


class _GeoFeature(BaseModel):
    properties: dict[str, Any] | None = None
    geometry: _Geometry | None = None


class _GeoJson(BaseModel):
    features: list[_GeoFeature]


def json_source(value: object) -> Source:
    if isinstance(value, dict) and "streets" not in value:
        _check_complaints(value)
    if isinstance(value, dict) and "elements" in value:
        return _Loaded(_overpass_features(validate(_Overpass, value)), OSM_CREDIT)
    if isinstance(value, dict) and "features" in value:
        found = validate(_GeoJson, value).features
        features = [
            _geo_feature(feature.properties or {}, part, number)
            for number, feature in enumerate(found, 1)
            for part in (feature.geometry.parts() if feature.geometry else [])
        ]
        is_from_osm = any("highway" in feature.tags and not feature.is_sketch for feature in features)
        features = [replace(feature, is_sketch=True) for feature in features] if _is_loose(features) else features
        return _Loaded(features, OSM_CREDIT if is_from_osm else None)
    raise InvalidError("map_is_board" if isinstance(value, dict) and "streets" in value else "map_format_unknown")


def _check_complaints(answer: dict[str, Any]) -> None:
    """The API puts its error beside the elements, or in the last one's place."""
    elements = answer.get("elements")
    last = elements[-1] if isinstance(elements, list) and elements and isinstance(elements[-1], dict) else {}
    check_complaint(answer.get("remark") or answer.get("error") or last.get("error"))


def _is_loose(features: list[Feature]) -> bool:
    """Whatever their tags, lines were drawn by hand if most have no point in common with any other."""
    ways = [{point for run in feature.runs for point in run} for feature in features if "highway" in feature.tags]
    uses = Counter(point for way in ways for point in way)
    lonely = sum(all(uses[point] == 1 for point in way) for way in ways)
    return 2 * lonely > len(ways) and not any("@id" in feature.tags for feature in features)


def _text_tags(properties: dict[str, Any] | None) -> dict[str, str]:
    tags = {
        key.lower(): str(value)
        for key, value in (properties or {}).items()
        if isinstance(value, str | int) and value != ""
    }
    # Other tools write a switch as true or false, or as 1 or 0.
    return tags | {key: _SWITCH.get(tags[key].strip().lower(), tags[key]) for key in _SWITCHES if key in tags}


def _overpass_features(answer: _Overpass) -> list[Feature]:
    nodes = {element.id: element.point for element in answer.elements if element.type == "node"}

    def runs_of(way: _Element | _Member) -> list[list[XY]]:
        if way.geometry or isinstance(way, _Member):
            return unbroken_runs(place.point if place else None for place in way.geometry)
        return unbroken_runs(nodes.get(node) for node in way.nodes)

    ways = {element.id: runs_of(element) for element in answer.elements if element.type == "way"}
    features = []
    for element in answer.elements:
        tags = _text_tags(element.tags)
        if element.type == "node" and "place" in tags:
            features.append(Feature(tags, unbroken_runs([element.point])))
        elif element.type == "way":
            features.append(Feature(tags, runs_of(element)))
        elif tags.get("type") == "multipolygon":
            members = (member for member in element.members if member.type == "way")
            runs = [run for member in members for run in runs_of(member) or ways.get(member.ref, [])]
            features.append(Feature(tags, runs, is_area=True))
    return features


def _geo_feature(properties: dict[str, Any], geometry: _Geometry, number: int) -> Feature:
    # Older overpass-turbo nests the tags.
    tags = _text_tags(properties["tags"] if isinstance(properties.get("tags"), dict) else properties)
    # Typed by hand, it may be "Residential " or simply "yes".
    if highway := tags.get("highway", "").strip().lower():
        tags["highway"] = "road" if highway in ("yes", "street") else highway
    if geometry.type not in _DEPTHS or not geometry.coordinates:
        return Feature(tags, [])
    runs = _runs(geometry.coordinates, _DEPTHS[geometry.type], number)
    is_area = geometry.type.endswith("Polygon")
    if "name" in tags and not any(key in tags for key in _OTHER_KEYS):
        kind = {"highway": "road"} if geometry.type.endswith("LineString") else {"place": "square"}
        return Feature({**tags, **kind}, runs, is_area, is_sketch=True)
    return Feature(tags, runs if geometry.type != "Point" or "place" in tags else [], is_area)


def _runs(coordinates: object, depth: int, number: int) -> list[list[XY]]:
    if not isinstance(coordinates, list):
        raise InvalidError("map_bad_coordinates", number=number)
    if depth > 1:
        return [run for part in coordinates for run in _runs(part, depth - 1, number)]
    return unbroken_runs(_position(position, number) for position in (coordinates if depth else [coordinates]))


def _position(position: object, number: int) -> XY:
    match position:
        case [int() | float() as lon, int() | float() as lat, *_] if abs(lon) <= 180 and abs(lat) <= 90:
            return lon, lat
    raise InvalidError("map_bad_coordinates", number=number)
