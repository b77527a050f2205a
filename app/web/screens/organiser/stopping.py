"""Stopping the server from its page, for somebody who has no terminal."""

from fastapi import APIRouter, Request, Response
from starlette.background import BackgroundTask

from app.refusals import ConflictError
from app.store.under_way import games_under_way
from app.web.auth.server_owner import ServerOwner
from app.web.http import paths
from app.web.http.site import site_of
from app.web.render.templates import page

router = APIRouter(prefix=f"{paths.ORGANISER}/stop")


@router.get("")
def stop_page(request: Request, _: ServerOwner) -> Response:
    site = site_of(request)
    with site.backend.database.reading() as connection:
        is_playing = bool(games_under_way(connection, site.backend.now()))
    return page(request, "organiser/stop/page.html", {"is_playing": is_playing, "can_stop": site.stop is not None})


@router.post("")
def stop(request: Request, _: ServerOwner) -> Response:
    """It answers with a part of the open page, since a new one could no longer fetch its styles."""
    stop_server = site_of(request).stop
    if stop_server is None:
        raise ConflictError("cannot_stop_here")
    response = page(request, "organiser/stop/stopped.html")
    response.background = BackgroundTask(stop_server)
    return response
