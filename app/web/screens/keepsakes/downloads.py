"""The chronicle as one file, with or without the children's names, and the picture of the end."""

from collections.abc import Mapping
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.refusals import ConflictError
from app.services.game_files.exporting import plain_name
from app.services.views.audience.chronicle import ChronicleView, read_chronicle
from app.services.views.keepsakes.tales import read_tales
from app.services.views.paper import with_all_who_played
from app.web.auth.roles import GameOrganiser, game_of
from app.web.bundles.assets import MODULES
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.in_turn import InTurn
from app.web.paper.standalone import self_contained
from app.web.render.templates import render
from app.web.screens.keepsakes._picture import final_picture
from app.web.screens.public.chronicle import chronicle_context
from app.words.names import Names

router = APIRouter()


@router.get("/games/{game_id}/chronicle/download")
def chronicle_file(request: Request, game_id: str) -> Response:
    game = _finished(request, game_id)
    return InTurn(request, game_id, lambda: _file(request, game, {}), edition=game.revision)


@router.get(paths.ORGANISER + "/games/{game_id}/chronicle/download")
def chronicle_file_with_names(request: Request, call: GameOrganiser) -> Response:
    """It is not kept, so that names which are removed leave the memory too."""
    game = _finished(request, call.game_id)

    def make() -> Response:
        named = {
            "nicknames": {each.id: each.name for team in game.teams for each in team.players if each.is_named},
            "rosters": {team.id: with_all_who_played(game, team.id).players for team in game.teams},
            "tales": read_tales(call.backend, game),
        }
        return _file(request, game, named, ending="-names")

    return InTurn(request, game.id, make)


@router.get("/games/{game_id}/chronicle/picture")
def picture(request: Request, game_id: str) -> Response:
    game = _finished(request, game_id)

    def make() -> Response:
        view = _chronicle(request, game)
        if view.hides_scores:
            raise ConflictError("scores_still_hidden")
        return _download(final_picture(view, _names(request, game)), "image/svg+xml", game, ".svg")

    return InTurn(request, game_id, make, edition=game.revision)


def _finished(request: Request, game_id: str) -> Game:
    game = game_of(request, game_id)
    if not game.is_finished:
        raise ConflictError("game_not_over")
    return game


def _chronicle(request: Request, game: Game) -> ChronicleView:
    """The last round may have been taken back while the request waited."""
    view = read_chronicle(site_of(request).backend, game.id)
    if not view.is_finished:
        raise ConflictError("game_not_over")
    return view


def _names(request: Request, game: Game) -> Names:
    """With no address for pictures, they stand in the file."""
    return replace(Names.of(game, language_of(request)), pictures_at="")


def _file(request: Request, game: Game, named: Mapping[str, object], ending: str = "") -> Response:
    names = _names(request, game)
    context = chronicle_context(_chronicle(request, game), names) | self_contained(f"{MODULES}js/chronicle.js")
    html = render("keepsakes/chronicle_file.html", names.language, {**context, **named})
    return _download(html, "text/html", game, f"{ending}.html")


def _download(content: str, media_type: str, game: Game, ending: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{plain_name(game.setup.name)}{ending}"'}
    return Response(content, media_type=media_type, headers=headers)
