"""What map servers send in place of a town, or at the end of half of one."""

import html
import re

from app.reading import tidy
from app.refusals import InvalidError

_SAID = re.compile(rb"<(remark|error)(?:\s[^<>]*)?>([^<]*)")
_TOO_MUCH = ("too many nodes", "maximum bbox size", "request was too large")
_TURNED_AWAY = ("downloaded too much", "rate_limited", "too many requests", "too busy", "gateway time", "runtime error")


def check_complaint(said: object) -> None:
    """Overpass's `remark`, or the API's `error`. Either comes in a well-formed file with part of the town."""
    words = str(tidy(str(said or "")))
    if words and (not words.startswith("runtime remark") or re.search("timed out|out of memory|error", words)):
        raise InvalidError("map_damaged", cause=words[:200])


def check_xml(raw: bytes) -> None:
    for _, said in _SAID.findall(raw):
        check_complaint(html.unescape(said.decode(errors="replace")).strip() or "error")


def check_message(head: str) -> None:
    """An error's text or page, which a browser saves under the map's name."""
    words = " ".join(head.lower().split())
    if any(sign in words for sign in _TOO_MUCH):
        raise InvalidError("map_area_refused")
    if any(sign in words for sign in _TURNED_AWAY):
        raise InvalidError("map_is_error_page")
