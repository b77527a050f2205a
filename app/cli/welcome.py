"""What the server's window says once it is ready."""

import locale
import sys
from contextlib import suppress
from io import StringIO

import segno
import typer

from app.cli.listening import EVERY_NETWORK
from app.settings import PREFIX
from app.web.http import paths
from app.web.http.addresses import http_origin, phone_origins
from app.web.http.site import Site
from app.words.catalogue import LANGUAGES, translations


def welcome(site: Site, port: int) -> None:
    gettext, settings = translations(terminal_language()).gettext, site.settings
    here = http_origin("localhost" if settings.host in EVERY_NETWORK else settings.host, port)
    for_phones = phone_origins(settings, port)
    landing = "/demo" if site.demo_game_id else ""
    if settings.port not in (0, port):
        print(gettext("Port %(taken)s is taken, so this is port %(port)s.") % {"taken": settings.port, "port": port})
    if for_phones:
        print(gettext("Phones on the same network can use:"), " | ".join(each + landing for each in for_phones))
        print_qr_code(for_phones[0] + landing)
    else:
        print(gettext("Only this computer can connect: it is on no network, or --host keeps others out."))
    print(gettext("The organiser’s link (keep it to yourself):"), here + paths.join(_printable_key(site)))
    if site.demo_game_id:
        print(gettext("Watch the demo:"), here + paths.projector(site.demo_game_id))
        print(gettext("Take over a team:"), here + landing)
    elif not settings.database_url:
        print(gettext("Games are kept in:"), settings.data_dir)
    print(gettext("Ctrl-C stops the server."), flush=True)


def welcome_after_double_click(site: Site, origin: str) -> None:
    """In every language, since a laptop's own says little about who borrowed it."""
    for language in LANGUAGES:
        gettext = translations(language).gettext
        print(gettext("Street Capture is running. Leave this window open: closing it stops the game."))
        print(gettext("If no browser opens, type in this address. It is your key, so keep it to yourself:"))
        print("   ", origin + paths.join(_printable_key(site)))
        print(gettext("Games are kept in:"), site.settings.data_dir, end="\n\n")
    print(gettext("Ctrl-C stops the server."), flush=True)


def print_qr_code(link: str) -> None:
    """segno draws the light modules in the text's colour, which on a light terminal would invert the code."""
    drawn = StringIO()
    segno.make(link, micro=False).terminal(drawn, compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        typer.secho(line, fg="bright_white", bg="black")


def terminal_language() -> str:
    with suppress(ValueError):
        if (locale.getlocale()[0] or "").lower().startswith(("cs", "czech")):
            return "cs"
    return "en"


def _printable_key(site: Site) -> str:
    """Output that is not a terminal ends up in a log, and whoever set the key knows it."""
    return f"{PREFIX}ORGANISER_KEY" if site.settings.organiser_key and not sys.stdout.isatty() else site.organiser_key
