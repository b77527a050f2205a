"""The headers with which a phone's outbox stamps a message."""

from dataclasses import replace

from fastapi import Request

from app.refusals import InvalidError
from app.services.core.games import Call

# Beyond this, a moment cannot be shown as a time of day.
_LATEST = 1e10


def stamped(request: Request, call: Call) -> Call:
    """A phone's clock may run ahead, but nothing was made after it arrived."""
    made_at, fight_at = _moment(request, "Made-At"), _moment(request, "Fight-At")
    return replace(call, made_at=made_at and min(made_at, call.arrived_at), fight_at=fight_at)


def _moment(request: Request, header: str) -> float | None:
    if header not in request.headers:
        return None
    try:
        moment = float(request.headers[header])
    except ValueError as fault:
        raise InvalidError("bad_request") from fault
    if not 0 < moment < _LATEST:
        raise InvalidError("bad_request")
    return moment
