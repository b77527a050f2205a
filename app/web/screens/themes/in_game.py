"""A game's own copy of its theme: the editor, taking one from the library, and its pictures."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.models.theme import Variant
from app.services.organising.rehearsal import as_set_up
from app.services.themes import library
from app.services.themes.game_theme import first_open_round, set_theme, use_theme, variant_of
from app.web.auth.roles import GameOrganiser, game_of, request_key
from app.web.http import paths
from app.web.http.forms import Text
from app.web.http.site import site_of
from app.web.render.templates import go_to
from app.web.screens.themes import _answers, _editor
from app.web.screens.themes._answers import AskedTrial
from app.web.screens.themes._editor import Posted, Subject
from app.web.screens.themes.library import LIBRARY
from app.words.themes import usual_team_names

THEME = paths.ORGANISER + "/games/{game_id}/theme"

router = APIRouter()


def _subject(request: Request, call: GameOrganiser) -> Subject:
    game = game_of(request, call.game_id)
    real = as_set_up(game)

    def save(edited: Variant, base_version: int | None) -> Subject:
        set_theme(call, edited, base_version, usual_team_names(real.setup.options.language))
        return _subject(request, call)

    open_from = 1 if game.setup.rehearsal else first_open_round(game, call.backend.now())
    return Subject(THEME.format(game_id=game.id), game.owner, variant_of(game), game.town, save, real, open_from)


Edited = Annotated[Subject, Depends(_subject)]


@router.get(THEME)
def editor_page(request: Request, subject: Edited, saved: bool = False) -> Response:
    return _editor.show(request, subject, is_saved=saved)


@router.post(THEME)
def edit(request: Request, subject: Edited, form: Posted) -> Response:
    return _editor.take(request, subject, form)


@router.post(THEME + "/use")
def use_from_library(request: Request, call: GameOrganiser, theme: Text) -> Response:
    game = game_of(request, call.game_id)
    language = game.setup.options.language
    use_theme(call, library.load_theme(call.backend, theme, game.owner, language), usual_team_names(language))
    return go_to(request, THEME.format(game_id=game.id) + "?saved=1")


@router.post(THEME + "/keep")
def keep_in_library(request: Request, subject: Edited) -> Response:
    library.add_theme(site_of(request).backend, subject.variant, subject.owner, request_key(request))
    return go_to(request, LIBRARY)


@router.post(THEME + "/trial")
def try_out(request: Request, subject: Edited, form: Posted, trial: AskedTrial) -> Response:
    return _answers.try_out(request, subject, form, trial)


@router.get(THEME + "/download")
def download(subject: Edited) -> Response:
    return _answers.download(subject.variant)


@router.get(THEME + "/pictures/{picture}")
def editors_picture(request: Request, subject: Edited, picture: str) -> Response:
    return _answers.editors_picture(request, subject, picture)


@router.get("/games/{game_id}/pictures/{picture}")
def public_picture(request: Request, game_id: str, picture: str) -> Response:
    return _answers.picture_response(game_of(request, game_id).setup.theme.pictures.get(picture), "public")
