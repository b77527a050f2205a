"""The address at which phones can reach this server."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from starlette.requests import HTTPConnection

from app.refusals import InvalidError
from app.settings import Settings
from app.web.http.site import site_of

# A domain name and a port. Much more would not fit into a QR code.
_LONGEST_HOST = 260
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "hyper-v", "tun", "utun")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest Wi-Fi or hotspot first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                found.append((is_virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def http_origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def phone_origins(settings: Settings, port: int) -> list[str]:
    """Best first; empty if only this machine can connect."""
    if settings.public_url:
        return [settings.public_url.rstrip("/")]
    if settings.host in ("0.0.0.0", "::"):
        return [http_origin(address, port) for address in local_addresses()]
    return [] if is_loopback(settings.host) else [http_origin(settings.host, port)]


def phone_origin(request: HTTPConnection, settings: Settings) -> str | None:
    """The tunnel's address, or else the one that this browser used, unless that means nothing on a phone."""
    if tunnel_origin := site_of(request).tunnel.state.origin:
        return tunnel_origin
    if not settings.public_url and not is_loopback(request.url.hostname or "localhost"):
        return own_origin(request)
    return next(iter(phone_origins(settings, request.url.port or 80)), None)


def is_public(request: HTTPConnection) -> bool:
    """Whether it may have come from anywhere in the world. Claiming so wins nothing, so any sign is believed."""
    settings = site_of(request).settings
    has_public_url = not is_loopback(urlsplit(settings.public_url or "").hostname or "localhost")
    is_forwarded = any(name in request.headers for name in ("x-forwarded-for", "cf-connecting-ip", "forwarded"))
    return has_public_url or is_forwarded or getattr(request.state, "is_tunnelled", False)


def own_origin(request: HTTPConnection) -> str:
    if len(request.url.netloc) > _LONGEST_HOST:
        raise InvalidError("bad_request")
    return f"{request.url.scheme}://{request.url.netloc}"
