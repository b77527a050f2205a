"""Assembles the web application."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.middleware.gzip import GZipMiddleware

from app.refusals import StorageError
from app.resources import PACKAGE, modules_in
from app.services.access import kept_organiser_key
from app.services.backend import Backend
from app.services.timekeeper import Timekeeper
from app.settings import Settings
from app.web.broadcast import Broadcaster
from app.web.errors import answer_refusals
from app.web.gate import Gate
from app.web.site import Site

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2


def create_app(backend: Backend, settings: Settings) -> FastAPI:
    """The backend's database must already be migrated."""
    site = Site(backend, settings, settings.organiser_key or kept_organiser_key(backend), Broadcaster(backend.now))
    # The interactive docs are off because they load from a CDN.
    app = FastAPI(title="Street Capture", version="1", lifespan=_running, docs_url=None, redoc_url=None)
    app.state.site = site
    for part in modules_in("app.web.api"):
        app.include_router(part.router)
    for screen in modules_in("app.web.screens"):
        app.include_router(screen.router, include_in_schema=False)
    # Some Windows registries call .js plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=PACKAGE / "static"))
    answer_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Gate, site=site)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    loop = asyncio.get_running_loop()

    def on_change(subject: str) -> None:
        loop.call_soon_threadsafe(site.broadcaster.refresh, subject)

    with site.backend.notifier.listening(on_change):
        ticking = asyncio.create_task(_keep_time(site))
        yield
        ticking.cancel()


async def _keep_time(site: Site) -> None:
    timekeeper = Timekeeper(site.backend)
    was_failing = False
    while True:
        try:
            await run_in_threadpool(timekeeper.tick)
            was_failing = False
        except StorageError as error:
            if not was_failing:
                logger.error("The database cannot be used: %s", error.params["cause"])
            was_failing = True
        site.broadcaster.refresh_expired()
        await asyncio.sleep(TICK_SECONDS)
