"""Overpass XML made with `out geom`, whose ways and members carry their own points. osmium drops those."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

from app.refusals import InvalidError

_PLACED = re.compile(rb"<nd\s[^<>]*lat\s*=")


def carries_geometry(raw: bytes) -> bool:
    return _PLACED.search(raw) is not None


def as_overpass_json(raw: bytes) -> dict[str, Any]:
    try:
        root = fromstring(raw)
    except (ParseError, ValueError, LookupError) as error:
        raise InvalidError("map_damaged", cause=error) from error
    kept = (each for each in root if each.tag in ("node", "way", "relation") and each.get("action") != "delete")
    return {"elements": [_element(each) for each in kept]}


def _element(element: Element) -> dict[str, Any]:
    return {
        **element.attrib,
        "type": element.tag,
        "tags": {tag.get("k", ""): tag.get("v") for tag in element.iterfind("tag")},
        "nodes": [node.get("ref", 0) for node in element.iterfind("nd")],
        "geometry": _geometry(element),
        "members": [{**member.attrib, "geometry": _geometry(member)} for member in element.iterfind("member")],
    }


def _geometry(element: Element) -> list[dict[str, str]]:
    points = [node.attrib for node in element.iterfind("nd")]
    return points if any("lat" in point for point in points) else []
