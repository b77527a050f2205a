"""Assembles the web application."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from sse_starlette.sse import AppStatus
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.refusals import StorageError
from app.resources import PACKAGE, modules_in
from app.services.access.tokens import kept_organiser_key
from app.services.backups.keeper import keeping_backups
from app.services.boards.drawing_ahead import keep_drawing_ahead
from app.services.boards.drawings import Drawings
from app.services.clock.timekeeper import Timekeeper
from app.services.core.backend import Backend
from app.settings import Settings
from app.web.http.rush import WriteLine
from app.web.http.site import Site
from app.web.live.broadcast import Broadcaster
from app.web.middleware.drawing_wait import DrawingWait
from app.web.middleware.request_guard import Gate
from app.web.middleware.request_log import RequestLog
from app.web.middleware.tunnel_entrance import TunnelEntrance
from app.web.middleware.turnstile import Turnstile
from app.web.render.error_answers import answer_refusals

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
BUSIEST = ("/placements", "/placements/{team_id}", "/publish")
# A Windows registry may call any of them something else, and browsers then refuse the file.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(backend: Backend, settings: Settings) -> FastAPI:
    """The backend's database must already be migrated."""
    broadcaster = Broadcaster(backend.now, backend.database.give_way_to_writer)
    site = Site(backend, settings, settings.organiser_key or kept_organiser_key(backend), broadcaster)
    # The interactive docs are off because they load from a CDN.
    app = FastAPI(title="Street Capture", version="1", lifespan=_running, docs_url=None, redoc_url=None)
    app.state.site = site
    # `include_router` would build every route again during the first requests, and slow the matching of all.
    app.router.routes += _routes()
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=PACKAGE / "static"))
    answer_refusals(app)
    app.add_middleware(DrawingWait, site=site)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Turnstile)
    app.add_middleware(Gate, site=site)
    if settings.log_level == "info":
        app.add_middleware(RequestLog)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    app.add_middleware(TunnelEntrance, tunnel=site.tunnel)
    return app


def _routes() -> list[BaseRoute]:
    """They are tried in order, so those that hundreds of phones use at once come first."""
    screens = [route for screen in modules_in("app.web.screens") for route in screen.router.routes]
    for route in screens:
        route.include_in_schema = False
    routes = [*(route for part in modules_in("app.web.api") for route in part.router.routes), *screens]
    return sorted(routes, key=lambda route: not route.path.endswith(BUSIEST))


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    loop = asyncio.get_running_loop()

    def on_change(subject: str) -> None:
        loop.call_soon_threadsafe(site.broadcaster.refresh, subject)

    def on_gap() -> None:
        loop.call_soon_threadsafe(site.broadcaster.refresh_all)

    def is_rush() -> bool:
        return site.broadcaster.is_behind or site.backend.one(WriteLine).is_busy

    backend, notifier = site.backend, site.backend.notifier
    with notifier.listening(on_change), notifier.relaying(backend.database, on_gap), keeping_backups(backend, is_rush):
        ticking, watching = asyncio.create_task(_keep_time(site)), asyncio.create_task(site.vitals.watch())
        drawing = asyncio.create_task(keep_drawing_ahead(backend)) if site.draws_ahead else None
        yield
        if drawing:
            drawing.cancel()
        await backend.one(Drawings).close()
        ticking.cancel()
        watching.cancel()
        site.broadcaster.close()
        site.broadcaster.stop_rendering()


async def _keep_time(site: Site) -> None:
    timekeeper, tunnel_origin = Timekeeper(site.backend), site.tunnel.state.origin
    # So that the clock never waits behind requests.
    own_thread = CapacityLimiter(1)
    # sse-starlette hears Ctrl-C, while uvicorn tells an app only once its streams have ended.
    while not AppStatus.should_exit:
        try:
            await to_thread.run_sync(timekeeper.tick, limiter=own_thread)
        except StorageError:
            # The store has logged the cause, and the next tick tries again.
            pass
        except Exception:
            logger.exception("The timekeeper failed")
            await asyncio.sleep(1)
        site.broadcaster.refresh_expired()
        if site.tunnel.state.origin != tunnel_origin:
            # Open screens hold links and QR codes.
            tunnel_origin = site.tunnel.state.origin
            site.broadcaster.refresh_all()
        await asyncio.sleep(TICK_SECONDS)
    site.broadcaster.close()
