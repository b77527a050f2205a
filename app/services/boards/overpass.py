"""Fetches a place's surroundings from Overpass, as its makers ask: one request, one at a time, and no retries."""

import asyncio
import math
import re
import ssl
from collections.abc import Callable

from app.maps.importing.features import Frame
from app.maps.importing.formats import MAX_JSON_BYTES
from app.maps.importing.tagging import SCENERY_TAGS
from app.maps.links import Place
from app.refusals import ConflictError, InvalidError, TooLargeError, TooManyError

USER_AGENT = "StreetCapture/1 (a street game for children; one request for a board, at its organiser's tap)"
# Metres from the place. Streets reach further than houses, so that the hub may lie aside and the radius may grow.
STREETS_REACH, SCENERY_REACH = 1100, 800
LARGEST_RADIUS = 1000
# Seconds. A request may queue for 15 before its query runs.
QUERY_TIME, PATIENCE, PAUSE = 60, 120, 30
_REMARK = re.compile(rb'"remark"\s*:\s*("(?:[^"\\]|\\.)*")\s*}\s*$')
_NO_ELEMENTS = re.compile(rb'"elements"\s*:\s*\[\s*\]')


def query_for(place: Place) -> str:
    streets, scenery = _box(place, STREETS_REACH), _box(place, SCENERY_REACH)
    areas = ['["place"="square"]', '["amenity"="marketplace"]', '["highway"]']
    drawn = ['["building"]', *(f'["{key}"~"^({"|".join(sorted(values))})$"]' for key, values in SCENERY_TAGS.items())]
    wanted = [
        f'node["place"~"^(city|town|village|square)$"]{streets};',
        *(f'way{tags}{streets};relation["type"="multipolygon"]{tags}{streets};' for tags in areas),
        *(f'way{tags}{scenery};relation["type"="multipolygon"]{tags}{scenery};' for tags in drawn),
    ]
    return f"[out:json][timeout:{QUERY_TIME}];({''.join(wanted)});out geom qt;"


def _box(place: Place, reach: int) -> str:
    frame = Frame(place[1], place[0])
    (west, south), (east, north) = frame.to_degrees((-reach, reach)), frame.to_degrees((reach, -reach))
    return f"({south:.5f},{west:.5f},{north:.5f},{east:.5f})"


class Overpass:
    def __init__(self) -> None:
        self._is_asking = False
        self._paused_until = -math.inf

    async def surroundings(self, url: str, place: Place, now: Callable[[], float]) -> bytes:
        """Overpass JSON that did not break off."""
        if self._is_asking:
            raise TooManyError("overpass_in_use")
        if now() < self._paused_until:
            raise TooManyError("overpass_rate_limited", seconds=math.ceil(self._paused_until - now()))
        self._is_asking = True
        try:
            status, body = await _post(url, query_for(place))
        finally:
            self._is_asking = False
        if status == 429:
            self._paused_until = now() + PAUSE
            raise TooManyError("overpass_rate_limited", seconds=PAUSE)
        _check(status, body)
        return body


async def _post(url: str, query: str) -> tuple[int, bytes]:
    # Imported here because it is slow to load, and most runs fetch no town.
    import httpx

    body = bytearray()
    options = {"headers": {"User-Agent": USER_AGENT}, "timeout": httpx.Timeout(None, connect=15), "trust_env": False}
    try:
        # Loading the certificates would hold up every game for a moment.
        client = await asyncio.to_thread(lambda: httpx.AsyncClient(**options))  # type: ignore[arg-type]
        async with asyncio.timeout(PATIENCE), client, client.stream("POST", url, data={"data": query}) as answer:
            async for chunk in answer.aiter_bytes():
                body += chunk
                if len(body) > MAX_JSON_BYTES:
                    raise TooLargeError("overpass_too_much")
            return answer.status_code, bytes(body)
    except TimeoutError as error:
        raise ConflictError("overpass_silent") from error
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        raise ConflictError("overpass_untrusted" if _is_about_certificate(error) else "overpass_unreachable") from error
    except httpx.HTTPError as error:
        raise ConflictError("overpass_broke_off") from error


def _is_about_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _check(status: int, body: bytes) -> None:
    if status == 504:
        raise ConflictError("overpass_busy")
    if status in (403, 406):
        raise ConflictError("overpass_refused")
    if status != 200:
        raise ConflictError("overpass_failed", status=status)
    if not body.lstrip().startswith(b"{") or b'"elements"' not in body[:4096]:
        raise ConflictError("overpass_not_map")
    if (remark := _REMARK.search(body[-4096:])) and b"error" in remark[1]:
        if b"memory" in remark[1]:
            raise TooLargeError("overpass_too_much")
        raise ConflictError("overpass_timed_out")
    if not body.rstrip().endswith(b"}"):
        raise ConflictError("overpass_broke_off")
    if _NO_ELEMENTS.search(body[:4096]):
        raise InvalidError("place_without_streets")
