"""Whose key this is. Every look at a key passes the brake, whether it came in a link, a cookie or a header."""

from fastapi import Request

from app.refusals import TooManyError
from app.services.access.key_throttle import KeyThrottle
from app.services.access.organisers import organiser_with_key
from app.web.http.site import site_of


def holder_of(request: Request, key: str) -> str | None:
    """Counts nothing, for a token that may yet turn out to be a captain's."""
    site = site_of(request)
    if not key or site.backend.one(KeyThrottle).shuts_out(_address(request), key, site.backend.steady()):
        return None
    return organiser_with_key(site.backend, site.organiser_key, key)


def note_wrong_key(request: Request, key: str) -> None:
    backend = site_of(request).backend
    backend.one(KeyThrottle).note_wrong(_address(request), key, backend.steady())


def refuse_if_guessing(request: Request) -> None:
    backend = site_of(request).backend
    if backend.one(KeyThrottle).is_braked(_address(request), backend.steady()):
        raise TooManyError("too_many_keys")


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
