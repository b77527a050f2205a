"""Starts the server, and tells the organiser where it is."""

import locale
import logging.config
import socket
import sys
from contextlib import closing, suppress

import segno
from tzlocal import get_localzone_name

from app.cli.workers import log_config, run_app
from app.refusals import InvalidError
from app.services.core.startup import open_backend
from app.settings import PREFIX, Settings
from app.web.http import paths
from app.web.http.addresses import http_origin, phone_origins
from app.web.http.site import Site
from app.web.screens.public.demo import open_demo
from app.web.server import create_app
from app.words.catalogue import translations


def run_server(settings: Settings, *, with_demo: bool = False) -> None:
    _allow_many_connections()
    listener = _listen(settings.host, settings.port)
    logging.config.dictConfig(log_config(settings))
    with listener:
        backend = open_backend(settings)
        with closing(backend.database):
            app = create_app(backend, settings)
            if with_demo:
                open_demo(app.state.site, _terminal_language(), _local_time_zone())
            _welcome(app.state.site, listener.getsockname()[1])
            run_app(app, settings, listener)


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


def _listen(host: str, port: int) -> socket.socket:
    """Before anything else, so that a busy port is one plain sentence."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InvalidError("cannot_listen", host=host, port=port, cause=cause) from error
    # Accepted connections inherit it; without it a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _welcome(site: Site, port: int) -> None:
    gettext, settings = translations(_terminal_language()).gettext, site.settings
    here = http_origin("localhost" if settings.host in ("0.0.0.0", "::") else settings.host, port)
    for_phones = phone_origins(settings, port)
    landing = "/demo" if site.demo_game_id else ""
    if for_phones:
        print(gettext("Phones on the same network can use:"), " | ".join(each + landing for each in for_phones))
        segno.make(for_phones[0] + landing, micro=False).terminal(sys.stdout, compact=True, border=2)
    else:
        print(gettext("Only this computer can connect: it is on no network, or --host keeps others out."))
    # Output that is not a terminal ends up in a log, and whoever set the key knows it.
    key = f"{PREFIX}ORGANISER_KEY" if settings.organiser_key and not sys.stdout.isatty() else site.organiser_key
    print(gettext("The organiser’s link (keep it to yourself):"), here + paths.join(key))
    if site.demo_game_id:
        print(gettext("Watch the demo:"), here + paths.projector(site.demo_game_id))
        print(gettext("Take over a team:"), here + landing)
    elif not settings.database_url:
        print(gettext("Games are kept in:"), settings.data_dir)
    print(gettext("Ctrl-C stops the server."), flush=True)


def _terminal_language() -> str:
    with suppress(ValueError):
        if (locale.getlocale()[0] or "").lower().startswith(("cs", "czech")):
            return "cs"
    return "en"


def _local_time_zone() -> str:
    with suppress(LookupError, ValueError, OSError):
        return get_localzone_name() or "UTC"
    return "UTC"
