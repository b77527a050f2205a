"""Exporting and importing a game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from app.services.game_files.exporting import export_game
from app.services.game_files.importing import Arrival, import_game
from app.services.game_files.reading import read_game_file
from app.web.api._shapes import PROBLEMS
from app.web.auth.roles import ApiOrganiser
from app.web.http.game_download import game_download
from app.web.http.heavy_work import ONE_AT_A_TIME, read_apart
from app.web.http.site import site_of

router = APIRouter(prefix="/api/v1/games", responses=PROBLEMS)

_GAME_FILE = {"application/json": {"schema": {"type": "object", "description": "A game's export or backup."}}}


class Imported(BaseModel):
    id: str
    published: int


async def _raw_body(request: Request) -> bytes:
    return await request.body()


@router.get("/{game_id}/export", responses={200: {"content": _GAME_FILE}}, dependencies=[ONE_AT_A_TIME])
def export(request: Request, owner: ApiOrganiser, game_id: str) -> Response:
    """Needs the key of the game's organiser. The file holds everything, tokens and secret placements included."""
    return game_download(export_game(site_of(request).backend, game_id, owner))


@router.post("/import", status_code=201, openapi_extra={"requestBody": {"required": True, "content": _GAME_FILE}})
def import_file(
    request: Request, owner: ApiOrganiser, raw: Annotated[bytes, Depends(_raw_body)], replace: bool = False
) -> Imported:
    """Needs an organiser's key. The game keeps its id, tokens and codes. One that is here needs `replace`."""
    file = read_apart(request, read_game_file, raw)
    import_game(site_of(request).backend, file, Arrival(owner, replace))
    return Imported(id=file.id, published=len(file.publications))
