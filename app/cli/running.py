"""Starts the server, with all that it keeps going beside itself."""

import logging.config
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from tzlocal import get_localzone_name
from wakepy import keep

from app.cli.listening import EVERY_NETWORK, listen, with_spares
from app.cli.only_server import Claim, only_server
from app.cli.welcome import terminal_language, welcome
from app.cli.workers import log_config, run_app
from app.services.core.startup import open_backend
from app.settings import Settings
from app.web.http.addresses import http_origin
from app.web.http.site import Site
from app.web.screens.public.demo import open_demo
from app.web.server import create_app


def run_server(
    settings: Settings, *, with_demo: bool = False, greet: Callable[[Site, str], None] | None = None
) -> None:
    """`greet` takes the place of the terminal's welcome, for somebody who cannot be asked to choose a port."""
    logging.config.dictConfig(log_config(settings))
    with ExitStack() as running:
        claim = running.enter_context(only_server(settings))
        listener = running.enter_context(listen(settings.host, _ports(settings, claim, must_start=bool(greet))))
        backend = open_backend(settings)
        running.enter_context(closing(backend.database))
        app = create_app(backend, settings)
        site: Site = app.state.site
        port = listener.getsockname()[1]
        origin = http_origin("127.0.0.1" if settings.host in EVERY_NETWORK else settings.host, port)
        if with_demo:
            open_demo(site, terminal_language(), _local_time_zone())
        # The screen too: it feeds the projector, and many laptops doze off as soon as theirs goes dark.
        is_kept_awake = running.enter_context(keep.presenting(on_fail="pass")).active
        if settings.workers == 1 and not settings.public_url:
            site.may_fall_asleep = not is_kept_awake and not settings.trusted_proxies
            running.enter_context(site.tunnel.leading_to(origin))
        claim.announce(origin)
        if greet:
            greet(site, origin)
        else:
            welcome(site, port)
        run_app(app, settings, listener)


def _ports(settings: Settings, claim: Claim, *, must_start: bool) -> list[int]:
    """A port that was asked for, or that a proxy leads to, is never swapped behind an administrator's back."""
    is_fixed = "port" in settings.model_fields_set or settings.public_url or settings.trusted_proxies
    if not settings.port or (is_fixed and not must_start):
        return [settings.port]
    return [*([claim.last_port] if claim.last_port and must_start else []), *with_spares(settings.port)]


def _local_time_zone() -> str:
    with suppress(LookupError, ValueError, OSError):
        return get_localzone_name() or "UTC"
    return "UTC"
