"""A document as a PDF file, printed by a browser of the Chromium family that this computer already has.

The sheets are laid out with grids and fitted by a script, so only a browser prints them as their preview shows them.
"""

import logging
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from app.refusals import TooManyError, UnavailableError
from app.settings import Settings

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 90
MOST_WAITING = 4

_ON_THE_PATH = (
    "chromium-headless-shell",
    "google-chrome",
    "microsoft-edge",
    "chromium",
    "chromium-browser",
    "brave-browser",
)
_ON_WINDOWS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium", "Brave Browser")
_FLAGS = (
    "--headless",
    "--no-pdf-header-footer",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-extensions",
    # It asks for no password, and talks to nobody.
    "--use-mock-keychain",
    "--password-store=basic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # On Windows it would otherwise start itself anew, and seem to have ended before it has printed.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
)

# A browser takes much memory, so one runs at a time. Each request that waits holds one of the server's threads.
_turn = threading.Lock()
_queue = threading.BoundedSemaphore(MOST_WAITING)


def installed_browsers(settings: Settings) -> list[str]:
    if settings.pdf_browser:
        places = [settings.pdf_browser]
    else:
        windows = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
        places = [
            *(Path(folder, program) for folder in windows for program in _ON_WINDOWS),
            *(Path(f"/Applications/{name}.app/Contents/MacOS/{name}") for name in _ON_MACOS),
            *map(Path, _ON_THE_PATH),
        ]
    return list(dict.fromkeys(filter(None, map(shutil.which, map(str, places)))))


def pdf_of(document: str, settings: Settings) -> bytes:
    """Blocks for seconds. A school's policy can forbid one browser to print, so the next one is tried."""
    browsers = installed_browsers(settings)
    if not browsers:
        raise UnavailableError("pdf_browser_missing")
    if not _queue.acquire(blocking=False):
        raise TooManyError("pdf_busy")
    try:
        with _turn:
            for browser in browsers:
                if pdf := _printed(document, browser, settings):
                    return pdf
    finally:
        _queue.release()
    raise UnavailableError("pdf_failed")


def _printed(document: str, browser: str, settings: Settings) -> bytes | None:
    # Only its owner can read the folder, which matters: private pages hold codes.
    with tempfile.TemporaryDirectory(prefix="kit-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        source, target, remarks = folder / "kit.html", folder / "kit.pdf", folder / "remarks.txt"
        command = [browser, *_FLAGS, f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={target}"]
        if not settings.pdf_sandbox or (hasattr(os, "geteuid") and os.geteuid() == 0):
            command.append("--no-sandbox")
        # A service has no home that it may write to.
        environment = {**os.environ, "XDG_CONFIG_HOME": temporary, "XDG_CACHE_HOME": temporary}
        try:
            source.write_text(document, "utf-8")
            # Not a pipe, which the browser's children could hold open after it has ended.
            with remarks.open("wb") as output:
                subprocess.run(
                    [*command, source.as_uri()],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    env=environment,
                    timeout=PATIENCE_SECONDS,
                )
        except (OSError, subprocess.TimeoutExpired) as error:
            log.warning("%s made no PDF file: %s", browser, error)
            return None
        if target.is_file() and (pdf := target.read_bytes()).rstrip().endswith(b"%%EOF"):
            return pdf
        log.warning("%s made no PDF file. It said: %s", browser, remarks.read_text("utf-8", "replace")[-2000:])
        return None
