"""OSM XML and PBF, through osmium. Each kind of object gets its own pass, so their order does not matter."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import osmium
from osmium.osm import NODE, RELATION, WAY

from app.maps.geometry import XY
from app.maps.importing.features import Feature, Tags, Window, unbroken_runs
from app.maps.importing.tagging import KEYS, OSM_CREDIT
from app.refusals import InvalidError

# How many metres a way of each kind may stray from all of its ends and its middle. Rivers and woods have no limit.
_STRAY = {"building": 400, "highway": 1500}


class OsmSource:
    credit: str | None = OSM_CREDIT

    def __init__(self, raw: bytes, file_format: str) -> None:
        self._file = osmium.io.FileBuffer(raw, file_format)

    def features(self, wanted: Callable[[Tags], bool], window: Window | None = None) -> Iterator[Feature]:
        try:
            yield from (place for place in self._places if wanted(place.tags))
            yield from self._ways(wanted, window)
            yield from self._multipolygons(wanted)
        except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
            raise InvalidError("map_damaged", cause=error) from error

    def _read(self, kind: Any, *filters: Any) -> Iterator[Any]:
        processor: Any = osmium.FileProcessor(self._file, kind)
        for step in filters:
            processor.with_filter(step)
        return (found for found in processor if not found.deleted)

    @cached_property
    def _places(self) -> list[Feature]:
        nodes = self._read(NODE, osmium.filter.KeyFilter("place"))
        return [Feature(dict(node.tags), [[(node.lon, node.lat)]]) for node in nodes if node.location.valid()]

    def _ways(self, wanted: Callable[[Tags], bool], window: Window | None) -> Iterator[Feature]:
        # A whole file is searched only for names, and most of a city's ways have none.
        named = [] if window else [osmium.filter.KeyFilter("name")]
        for way in self._read(WAY, osmium.filter.KeyFilter(*KEYS), *named, *self._locators):
            if not (window and _is_far(way, window)) and wanted(tags := dict(way.tags)) and (runs := self._runs(way)):
                yield Feature(tags, runs)

    @cached_property
    def _relations(self) -> list[tuple[Tags, list[int]]]:
        return [
            (dict(relation.tags), [member.ref for member in relation.members if member.type == "w"])
            for relation in self._read(RELATION, osmium.filter.TagFilter(("type", "multipolygon")))
        ]

    def _multipolygons(self, wanted: Callable[[Tags], bool]) -> Iterator[Feature]:
        areas = [(tags, ways) for tags, ways in self._relations if wanted(tags)]
        if not areas:
            return
        members = {way for _, ways in areas for way in ways}
        rings = {way.id: self._runs(way) for way in self._read(WAY, *self._locators) if way.id in members}
        for tags, ways in areas:
            if runs := [run for way in ways for run in rings.get(way, [])]:
                yield Feature(tags, runs, is_area=True)

    def _runs(self, way: Any) -> list[list[XY]]:
        return unbroken_runs(self._point(node) for node in way.nodes)

    def _point(self, node: Any) -> XY | None:
        location = node.location
        if location.valid():
            return location.lon, location.lat
        return self._new_nodes.get(node.ref) if node.ref < 0 else None

    @cached_property
    def _locators(self) -> list[Any]:
        """What gives ways their nodes' places. Overpass's `out geom` has no nodes, as its ways carry their own."""
        if next(self._read(NODE), None) is None:
            return []
        locator = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
        locator.ignore_errors()
        with osmium.io.Reader(self._file, NODE) as reader:
            osmium.apply(reader, locator)
        return [locator]

    @cached_property
    def _new_nodes(self) -> dict[int, XY]:
        """JOSM gives unsent nodes negative ids, which osmium's index does not keep."""
        return {node.id: (node.lon, node.lat) for node in self._read(NODE) if node.id < 0 and node.location.valid()}


def _is_far(way: Any, window: Window) -> bool:
    """A quick look at a few nodes, which spares reading all the others."""
    key = "building" if "building" in way.tags else "highway" if "highway" in way.tags else None
    nodes = way.nodes
    if key is None or not (count := len(nodes)):
        return False
    for index in (0,) if key == "building" else (0, count // 2, count - 1):
        location = nodes[index].location
        if not location.valid() or window.holds((location.lon, location.lat), _STRAY[key]):
            return False
    return True
