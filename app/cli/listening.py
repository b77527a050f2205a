"""The server's socket. It is opened before the database, so that a busy port is one plain sentence."""

import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

from app.refusals import InvalidError

EVERY_NETWORK = ("0.0.0.0", "::")
SPARE_PORTS = 20


def with_spares(port: int) -> list[int]:
    """The last is any that the system has free, since Windows reserves whole ranges."""
    return [*range(port, min(port + SPARE_PORTS, 65536)), 0]


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    _allow_many_connections()
    for port in ports[:-1]:
        with suppress(OSError, TypeError):
            if host in EVERY_NETWORK:
                # Windows and macOS would share a port with a program on loopback, which then gets our browser.
                socket.create_server(("127.0.0.1", port)).close()
            return _open(host, port)
    try:
        return _open(host, ports[-1])
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InvalidError("cannot_listen", host=host, port=ports[0], cause=cause) from error


def _open(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The addresses that phones are given are IPv4.
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=takes_both)
    # Accepted connections inherit it; without it a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Every screen is an open file, and macOS starts with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, yet refuses more than a number of its own.
        for wanted in (hard, 65_536, 10_240):
            if wanted > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
