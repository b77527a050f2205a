"""How the backups stand, their second folder, and a game's way in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.services.access.organisers import OWNER
from app.services.backups.places import choose_second_folder, plugged_in_drives
from app.services.backups.status import backup_failures, backup_status
from app.services.game_files.exporting import export_game
from app.services.game_files.importing import Arrival, import_game
from app.services.game_files.reading import read_game_file
from app.web.auth.roles import ORGANISER_COOKIE, GameOrganiser, Organiser, cookie, request_key
from app.web.auth.server_owner import ServerOwner
from app.web.http import paths
from app.web.http.addresses import phone_origin
from app.web.http.forms import Flag
from app.web.http.game_download import game_download
from app.web.http.heavy_work import ONE_AT_A_TIME, read_apart
from app.web.http.site import site_of
from app.web.render.error_answers import sentence
from app.web.render.templates import go_to, page

router = APIRouter(prefix=paths.ORGANISER)

BACKUPS = f"{paths.ORGANISER}/backups"


def _failures(request: Request, owner: str) -> dict[str, str]:
    failures = backup_failures(site_of(request).backend, owner)
    return {place.name.lower(): sentence(request, failure) for place, failure in failures.items()}


def _standing(request: Request, owner: str) -> dict[str, object]:
    status = backup_status(site_of(request).backend, owner)
    return {"status": status, "failures": _failures(request, owner), "is_owner": owner == OWNER}


@router.get("/backups")
def backups_page(request: Request, owner: Organiser) -> Response:
    site = site_of(request)
    may_choose = owner == OWNER and not site.backend.second_backup_dir
    context = {
        "may_choose": may_choose,
        "drives": plugged_in_drives() if may_choose else [],
        "phone_origin": phone_origin(request, site.settings),
        "own_link": paths.join(cookie(request, ORGANISER_COOKIE)),
    }
    return page(request, "organiser/backups/page.html", _standing(request, owner) | context)


@router.get("/backups/standing")
def standing_part(request: Request, owner: Organiser) -> Response:
    return page(request, "organiser/backups/standing.html", _standing(request, owner))


@router.get("/backups/failures")
def failures_part(request: Request, owner: Organiser) -> Response:
    return page(request, "organiser/backups/failures.html", {"failures": _failures(request, owner), "with_link": True})


@router.post("/backups/second-folder")
def set_second_folder(request: Request, _: ServerOwner, folder: Annotated[str, Form(max_length=1000)] = "") -> Response:
    choose_second_folder(site_of(request).backend, folder)
    return go_to(request, BACKUPS)


@router.post("/backups/import")
def import_file(request: Request, owner: Organiser, file: UploadFile, replace: Flag = False) -> Response:
    game = read_apart(request, read_game_file, file.file.read())
    import_game(site_of(request).backend, game, Arrival(owner, replace, request_key(request)))
    return go_to(request, paths.organised(game.id))


@router.get("/games/{game_id}/export", dependencies=[ONE_AT_A_TIME])
def export(request: Request, call: GameOrganiser) -> Response:
    return game_download(export_game(call.backend, call.game_id, request.state.game.owner))
