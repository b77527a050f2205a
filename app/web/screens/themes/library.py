"""The library of themes, and the editor of one in it."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response, UploadFile

from app.maps.board_file import demo_board
from app.models.theme import Variant
from app.refusals import RefusalError
from app.services.boards.library import list_boards
from app.services.themes import library
from app.services.themes.shipped import CLASSIC_ID, shipped_themes
from app.services.themes.theme_file import MAX_MEGABYTES, read_theme
from app.web.auth.roles import Organiser, page_game_organiser, request_key
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import go_to, page
from app.web.screens.themes import _answers, _editor
from app.web.screens.themes._answers import AskedTrial
from app.web.screens.themes._editor import Posted, Subject
from app.web.setup_forms.answers import listed_board
from app.words.names import Names

LIBRARY = f"{paths.ORGANISER}/themes"

router = APIRouter(prefix=LIBRARY)


def _subject(request: Request, theme_id: str, owner: Organiser, board: str = "") -> Subject:
    """`board` is the one on which its street values are shown. Saving a shipped theme makes a copy of it."""
    backend, language = site_of(request).backend, language_of(request)
    variant, is_shipped = library.load_theme(backend, theme_id, owner, language), theme_id in shipped_themes(language)
    if theme_id == CLASSIC_ID:
        variant = replace(variant, theme=replace(variant.theme, title=Names(language).gettext("Our own game")))

    def save(edited: Variant, base_version: int | None) -> Subject:
        if is_shipped:
            return _subject(request, library.add_theme(backend, edited, owner, request_key(request)), owner, board)
        library.save_theme(backend, theme_id, edited, owner, base_version)
        return _subject(request, theme_id, owner, board)

    town = listed_board(board, backend, owner) or demo_board()
    return Subject(f"{LIBRARY}/{theme_id}", owner, variant, town, save, is_shipped=is_shipped)


Edited = Annotated[Subject, Depends(_subject)]


@router.get("")
def library_page(request: Request, owner: Organiser, game: str = "") -> Response:
    """With `game`, a theme is being chosen for it."""
    language = language_of(request)
    if game:
        page_game_organiser(request, game)

    def shelf(themes: dict[str, Variant]) -> dict[str, Names]:
        return {
            key: Names(language, rules=each.rules, theme=each.theme, pictures_at=f"{LIBRARY}/{key}/pictures/")
            for key, each in themes.items()
        }

    context = {
        "mine": shelf(library.own_themes(site_of(request).backend, owner)),
        "shipped": shelf(shipped_themes(language)),
        "library": LIBRARY,
        "game": request.state.game if game else None,
        "megabytes": MAX_MEGABYTES,
        "names": Names(language),
    }
    return page(request, "themes/library.html", context)


@router.post("/import")
def import_file(request: Request, owner: Organiser, file: UploadFile, game: str = "") -> Response:
    try:
        variant = read_theme(file.file.read())
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=(file.filename or "")[:100]) from None
    library.add_theme(site_of(request).backend, variant, owner, request_key(request))
    return go_to(request, f"{LIBRARY}?game={game}" if game.isalnum() and game.isascii() else LIBRARY)


@router.get("/{theme_id}")
def editor_page(request: Request, subject: Edited, board: str = "", saved: bool = False) -> Response:
    boards = list_boards(site_of(request).backend, subject.owner)
    if not board and boards:
        board = boards[0].id
        subject = replace(subject, town=listed_board(board, site_of(request).backend, subject.owner) or subject.town)
    return _editor.show(request, replace(subject, boards=boards, board=board), is_saved=saved)


@router.post("/{theme_id}")
def edit(request: Request, subject: Edited, form: Posted) -> Response:
    return _editor.take(request, subject, form)


@router.get("/{theme_id}/map")
def street_map(request: Request, subject: Edited) -> Response:
    return page(request, "themes/map.html", {"subject": subject})


@router.post("/{theme_id}/trial")
def try_out(request: Request, subject: Edited, form: Posted, trial: AskedTrial) -> Response:
    return _answers.try_out(request, subject, form, trial)


@router.get("/{theme_id}/pictures/{picture}")
def picture(request: Request, subject: Edited, picture: str) -> Response:
    return _answers.editors_picture(request, subject, picture)


@router.get("/{theme_id}/download")
def download(request: Request, theme_id: str, owner: Organiser) -> Response:
    return _answers.download(library.load_theme(site_of(request).backend, theme_id, owner, language_of(request)))


@router.post("/{theme_id}/copy")
def copy(request: Request, subject: Edited) -> Response:
    library.add_theme(site_of(request).backend, subject.variant, subject.owner, request_key(request))
    return go_to(request, LIBRARY)


@router.post("/{theme_id}/delete")
def delete(request: Request, theme_id: str, owner: Organiser) -> Response:
    library.delete_theme(site_of(request).backend, theme_id, owner)
    return go_to(request, LIBRARY)
