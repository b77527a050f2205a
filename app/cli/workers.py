"""Runs the web application until it is stopped, in this process or in several."""

import asyncio
import logging
import multiprocessing
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from app.cli.memory import manage_memory
from app.services.core.startup import connect
from app.settings import Settings
from app.web.server import create_app
from app.words.catalogue import LANGUAGES, translations

# Longer than nginx keeps an idle connection, so that it is never closed under a request.
KEEP_ALIVE_SECONDS = 65
# Streams end by themselves at once. This is for requests under way, and for phones that have stalled.
SHUTDOWN_SECONDS = 0.6


def log_config(settings: Settings) -> dict[str, Any]:
    """Libraries say only what goes wrong, since their chatter can hold addresses and statements."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
        "filters": {"orderly": {"()": _Orderly}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["orderly"]}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if settings.log_level == "error" else "WARNING"},
        "loggers": {"app": {"level": settings.log_level.upper()}},
    }


class _Orderly(logging.Filter):
    """A request that is cut off by Ctrl-C is no fault, and gets no traceback. Nor is a phone that hung up."""

    def filter(self, record: logging.LogRecord) -> bool:
        cause = record.exc_info[1] if record.exc_info else None
        has_hung_up = record.name == "asyncio" and isinstance(cause, ConnectionError)
        is_cut_off = isinstance(cause, asyncio.CancelledError) or "timeout graceful shutdown" in str(record.msg)
        return not is_cut_off and not has_hung_up


def run_app(app: FastAPI, settings: Settings, listener: socket.socket) -> None:
    """With several workers, each builds its own app, and one that dies is replaced."""
    options: dict[str, Any] = {
        "log_config": log_config(settings),
        "access_log": False,
        "server_header": False,
        # The app does it, for the configured proxies alone.
        "proxy_headers": False,
        "workers": settings.workers,
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
        "timeout_graceful_shutdown": SHUTDOWN_SECONDS,
        "timeout_worker_healthcheck": 30,
    }
    _get_ready()
    if settings.workers == 1:
        if sys.platform == "win32":
            options["loop"] = "app.cli.windows:event_loop"
        server = uvicorn.Server(uvicorn.Config(app, **options))
        app.state.site.stop = partial(server.handle_exit, signal.SIGINT, None)
        with suppress(KeyboardInterrupt):
            server.run([listener])
        return
    keyed = settings.model_copy(update={"organiser_key": app.state.site.organiser_key})
    app.state.site.backend.database.close()
    Multiprocess(uvicorn.Config(partial(_worker_app, keyed), factory=True, **options), [listener]).run()


def _worker_app(settings: Settings) -> FastAPI:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app = create_app(connect(settings), settings)
    _get_ready()
    return app


def _get_ready() -> None:
    # The first save after a restart should not have to wait for these.
    for language in LANGUAGES:
        translations(language)
    manage_memory()
    # A save comes back from the disk or the network a dozen times, and waits this long each time for a busy thread.
    sys.setswitchinterval(0.0005)


def _end_with_parent() -> None:
    """Or the workers of a killed server would hold its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
