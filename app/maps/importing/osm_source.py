"""OSM XML and PBF, through osmium. Each kind of object gets its own pass, so their order does not matter."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import osmium
from osmium.osm import NODE, RELATION, WAY

from app.maps.geometry import XY
from app.maps.importing.features import Feature, Tags, unbroken_runs
from app.maps.importing.tagging import KEYS, OSM_CREDIT
from app.refusals import InvalidError


class OsmSource:
    credit: str | None = OSM_CREDIT

    def __init__(self, raw: bytes, file_format: str) -> None:
        self._file = osmium.io.FileBuffer(raw, file_format)

    def features(self, wanted: Callable[[Tags], bool]) -> Iterator[Feature]:
        try:
            yield from self._places(wanted)
            yield from self._ways(wanted)
            yield from self._multipolygons(wanted)
        except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
            raise InvalidError("map_damaged", cause=error) from error

    def _read(self, kind: Any, *filters: Any) -> Iterator[Any]:
        processor: Any = osmium.FileProcessor(self._file, kind)
        for step in filters:
            processor.with_filter(step)
        return (found for found in processor if not found.deleted)

    def _places(self, wanted: Callable[[Tags], bool]) -> Iterator[Feature]:
        for node in self._read(NODE, osmium.filter.KeyFilter("place")):
            if node.location.valid() and wanted(tags := dict(node.tags)):
                yield Feature(tags, [[(node.lon, node.lat)]])

    def _ways(self, wanted: Callable[[Tags], bool]) -> Iterator[Feature]:
        for way in self._read(WAY, osmium.filter.KeyFilter(*KEYS), *self._locators):
            if wanted(tags := dict(way.tags)) and (runs := self._runs(way)):
                yield Feature(tags, runs)

    def _multipolygons(self, wanted: Callable[[Tags], bool]) -> Iterator[Feature]:
        areas = [
            (tags, [member.ref for member in relation.members if member.type == "w"])
            for relation in self._read(RELATION, osmium.filter.TagFilter(("type", "multipolygon")))
            if wanted(tags := dict(relation.tags))
        ]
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
