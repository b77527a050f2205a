"""The library of boards."""

import re
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.maps.board_file import demo_board
from app.maps.drawing import map_with_key
from app.maps.editing import bench
from app.maps.editing.starting import from_board
from app.maps.editing.whole_file import write_whole
from app.maps.importing.formats import MAX_FILE_BYTES, MEGABYTE
from app.services.boards import library
from app.web.auth.roles import Organiser, request_key
from app.web.http.heavy_work import ONE_AT_A_TIME
from app.web.http.site import site_of
from app.web.render.templates import go_to, page
from app.web.screens.boards._paths import LIBRARY, editor_path

router = APIRouter(prefix=LIBRARY)


@router.get("", dependencies=[ONE_AT_A_TIME])
def library_page(request: Request, owner: Organiser) -> Response:
    context = {
        "boards": library.list_layouts(site_of(request).backend, owner),
        "bench": bench,
        "library": LIBRARY,
        "megabytes": MAX_FILE_BYTES // MEGABYTE,
        "demo_town": demo_board().name,
    }
    return page(request, "boards/library.html", context)


@router.post("/demo")
def copy_demo_town(request: Request, owner: Organiser) -> Response:
    board_id = library.add_board(site_of(request).backend, from_board(demo_board()), owner, request_key(request))
    return go_to(request, editor_path(board_id))


@router.post("/{board_id}/copy", dependencies=[ONE_AT_A_TIME])
def copy(request: Request, board_id: str, owner: Organiser) -> Response:
    library.copy_board(site_of(request).backend, board_id, owner, request_key(request))
    return go_to(request, LIBRARY)


@router.post("/{board_id}/delete")
def delete(request: Request, board_id: str, owner: Organiser) -> Response:
    library.delete_board(site_of(request).backend, board_id, owner)
    return go_to(request, LIBRARY)


@router.get("/{board_id}/download", dependencies=[ONE_AT_A_TIME])
def download(request: Request, board_id: str, owner: Organiser) -> Response:
    piece = library.load_workpiece(site_of(request).backend, board_id, owner)
    name = quote(re.sub(r"\W+", "-", piece.layout.name).strip("-") or "board")
    headers = {"Content-Disposition": f"attachment; filename=board.json; filename*=UTF-8''{name}.json"}
    return Response(write_whole(piece), headers=headers, media_type="application/json")


@router.get("/{board_id}/picture")
def picture(request: Request, board_id: str, owner: Organiser) -> Response:
    jpeg = library.load_picture(site_of(request).backend, board_id, owner)
    return Response(jpeg, headers={"Cache-Control": "private, max-age=86400"}, media_type="image/jpeg")


@router.get("/{board_id}/preview", dependencies=[ONE_AT_A_TIME])
async def preview(request: Request, board_id: str, owner: Organiser) -> Response:
    town = await run_in_threadpool(library.load_board, site_of(request).backend, board_id, owner)
    svg, key = await run_in_threadpool(map_with_key, town)
    context = {"town": town, "svg": svg, "key": key, "board_id": board_id, "editor": editor_path(board_id)}
    return await run_in_threadpool(page, request, "boards/preview.html", context)
