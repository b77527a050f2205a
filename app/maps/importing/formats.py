"""Tells a map file's format by its content, and unpacks it within a limit."""

import bz2
import codecs
import gzip
import io
import re
import zlib

from app.maps.importing.broken_off import check_message, check_xml
from app.maps.importing.features import Source
from app.maps.importing.geometry_xml import as_overpass_json, carries_geometry
from app.maps.importing.json_sources import json_source
from app.maps.importing.osm_source import OsmSource
from app.reading import decode_text, parse_json
from app.refusals import InvalidError, TooLargeError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 400 * MEGABYTE
HELD_UNMEASURED = 40 * MEGABYTE
# Map data packs about tenfold. A large file that packs far better is refused without the seconds of measuring it.
MAX_PACKING = 100
# Parsed JSON takes about ten times its size in memory.
MAX_JSON_BYTES = 60 * MEGABYTE


def open_source(raw: bytes) -> Source:
    check_file_size(len(raw))
    raw = _unpack(raw)
    if b"OSMHeader" in raw[:32]:
        return OsmSource(raw, "pbf")
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    head = raw[:4096].decode("utf-16" if is_wide else "utf-8-sig", errors="replace").lstrip()
    if not head and len(raw) <= 4096:
        raise InvalidError("empty_file")
    if head.startswith("<") and re.search(r"<osm[\s>/]", head):
        return _xml_source(_without_stale_declaration(raw) if is_wide else raw.lstrip())
    if head.startswith(("{", "[")):
        _check_parsed_size(raw)
        return json_source(parse_json(decode_text(raw)))
    check_message(head)
    raise InvalidError("map_is_zip" if raw.startswith(b"PK\x03\x04") else "map_format_unknown")


def _xml_source(raw: bytes) -> Source:
    check_xml(raw)
    if not carries_geometry(raw):
        return OsmSource(raw, "osm")
    _check_parsed_size(raw)
    return json_source(as_overpass_json(raw))


def _check_parsed_size(raw: bytes) -> None:
    if len(raw) > MAX_JSON_BYTES:
        raise TooLargeError("map_too_large", limit=MAX_JSON_BYTES // MEGABYTE)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLargeError("map_too_large", limit=MAX_FILE_BYTES // MEGABYTE)


def _without_stale_declaration(raw: bytes) -> bytes:
    """Windows tools save XML again as UTF-16, and leave it declaring UTF-8."""
    return re.sub(r"^\s*<\?xml[^>]*>", "", decode_text(raw)).encode()


def _unpack(raw: bytes) -> bytes:
    if not raw.startswith((b"\x1f\x8b", b"BZh")):
        return raw
    packed = io.BytesIO(raw)
    try:
        with bz2.open(packed) if raw.startswith(b"BZh") else gzip.open(packed) as stream:
            start = stream.read(HELD_UNMEASURED + 1)
            _check_unpacked_size(len(start))
            if len(start) <= HELD_UNMEASURED:
                return start
            if len(start) > MAX_PACKING * packed.tell():
                raise TooLargeError("map_packed_too_tightly", limit=MAX_PACKING)
            # A large file is measured before it is held, so that a tiny one cannot fill the memory.
            while stream.read(MEGABYTE):
                _check_unpacked_size(stream.tell())
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidError("map_damaged", cause=error) from error


def _check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TooLargeError("map_unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)
