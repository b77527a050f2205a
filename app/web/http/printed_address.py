"""The address that goes on paper, which lasts longer than most addresses."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.web.http.addresses import is_loopback
from app.web.http.site import site_of

_QUICK_TUNNELS = ".trycloudflare.com"


@dataclass(frozen=True, slots=True)
class PrintedAddress:
    origin: str | None = None
    # A quick tunnel's. It is printed only when asked for, with `?passing=yes`.
    passing: str | None = None


def printed_address(request: HTTPConnection) -> PrintedAddress:
    """Never the Wi-Fi's, since the laptop's address at home is not its address on the square."""
    site = site_of(request)
    public, choice = (site.settings.public_url or "").rstrip("/"), site.tunnel.choice
    host = urlsplit(public).hostname or "localhost"
    if host.endswith(_QUICK_TUNNELS) or (choice.is_on and not choice.lasting_origin):
        passing = public or site.tunnel.state.origin
        return PrintedAddress(passing if request.query_params.get("passing") == "yes" else None, passing)
    if choice.is_on:
        return PrintedAddress(choice.lasting_origin)
    return PrintedAddress(None if is_loopback(host) else public)
