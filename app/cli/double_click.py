"""The start for somebody who never uses a terminal: it ends in the organiser's page, signed in."""

import sys
import threading
import webbrowser
from contextlib import closing

from app.cli.running import run_server
from app.cli.welcome import welcome_after_double_click
from app.cli.windows import ignore_clicks_in_console
from app.refusals import RefusalError
from app.services.access.tokens import kept_organiser_key
from app.services.core.startup import connect
from app.settings import Settings, read_settings
from app.web.http import paths
from app.web.http.site import Site
from app.words.catalogue import LANGUAGES
from app.words.refusals import explain


def start(**flags: object) -> None:
    try:
        _start_or_show(read_settings(**flags))
    except RefusalError as refusal:
        sys.exit(_in_every_language(refusal))


def _start_or_show(settings: Settings) -> None:
    try:
        run_server(settings, greet=_greet)
    except RefusalError as refusal:
        if refusal.code != "already_running":
            raise
        print(_in_every_language(refusal), flush=True)
        backend = connect(settings)
        with closing(backend.database):
            key = settings.organiser_key or kept_organiser_key(backend)
        if not webbrowser.open(f"{refusal.params['address']}{paths.join(key)}"):
            # The starter then keeps the window open, with the address in it.
            sys.exit(1)


def _greet(site: Site, origin: str) -> None:
    ignore_clicks_in_console()
    welcome_after_double_click(site, origin)
    # The socket is listening, so the browser's request waits for the server. Some browsers return only when closed.
    threading.Thread(target=webbrowser.open, args=(origin + paths.join(site.organiser_key),), daemon=True).start()


def _in_every_language(refusal: RefusalError) -> str:
    return "\n".join(explain(refusal, language) for language in LANGUAGES)
