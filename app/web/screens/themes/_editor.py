"""One editor for a theme in the library and for a game's own copy."""

import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData, UploadFile

from app.maps.board_file import BoardFile
from app.models.game import Game
from app.models.theme import Variant, street_keys
from app.refusals import ConflictError, RefusalError, TooLargeError
from app.services.themes import library
from app.services.themes.pictures import EMBLEM, MAX_UPLOAD_MEGABYTES, SCENE, check_total
from app.services.themes.theme_file import document_of, load_stored, version_of
from app.store.boards import ListedBoard
from app.web.http.site import site_of
from app.web.render.error_answers import names_for, sentence
from app.web.render.templates import go_to, page, render
from app.web.screens.themes._context import form_context
from app.web.theme_form.buttons import press
from app.web.theme_form.draft import Draft
from app.web.theme_form.naming import with_lasting_ids
from app.web.theme_form.reading import Fault, Reading
from app.words.names import Names

MOST_FIELDS = 6000
_PICTURE_FIELD = re.compile(r"((?:rank|team|special)\.[a-z_]+\.)?picture")


@dataclass(frozen=True)
class Subject:
    """`save` takes the theme and the version that it was made from, and gives the subject as it then is."""

    path: str
    owner: str
    variant: Variant
    town: BoardFile
    save: Callable[[Variant, int | None], "Subject"]
    game: Game | None = None
    # The first round whose values can still change.
    open_from: int = 1
    is_shipped: bool = False
    # In the library: the boards on which street values can be shown, and the one on which they are.
    boards: Sequence[ListedBoard] = ()
    board: str = ""


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_fields=MOST_FIELDS, max_files=MOST_FIELDS) as form:
        yield form


Posted = Annotated[FormData, Depends(_form)]


def show(request: Request, subject: Subject, *, is_saved: bool = False) -> Response:
    draft = Draft.of(subject.variant, names_for(request).language)
    draft.fill("", base_version=version_of(subject.variant))
    return _answer(request, subject, draft, read(request, subject, draft), {"is_saved": is_saved})


def take(request: Request, subject: Subject, form: FormData) -> Response:
    """Every answer is the form as it was typed, with what the pressed button did to it."""
    draft = draft_in(form)
    refused = _take_pictures(request, subject.owner, form, draft)
    button = draft.get("do") or "save"
    focus = press(draft, button, names_for(request))
    reading = read(request, subject, draft)
    for field, text in refused.items():
        reading.say(field, text)
    if button != "save":
        return _answer(request, subject, draft, reading, {"focus": focus})
    status = 422
    if not reading.faults:
        try:
            saved = subject.save(finished(reading, subject), _version(draft))
        except RefusalError as refusal:
            reading.faults.append(Fault("", sentence(request, refusal)))
            status = 409 if isinstance(refusal, ConflictError) else status
            if refusal.code == "theme_changed":
                draft.fill("", base_version=refusal.params["version"])
        else:
            is_in_place = _is_script(request) and saved.path == subject.path
            return show(request, saved, is_saved=True) if is_in_place else go_to(request, f"{saved.path}?saved=1")
    return _answer(request, subject, draft, reading, {"is_refused": True, "focus": reading.faults[0].field}, status)


def draft_in(form: FormData) -> Draft:
    return Draft.posted((key, value) for key, value in form.multi_items() if isinstance(value, str))


def read(request: Request, subject: Subject, draft: Draft) -> Reading:
    named = [draft.get(key) for key in draft.fields if _PICTURE_FIELD.fullmatch(key) and draft.get(key)]
    pictures = dict(subject.variant.theme.pictures)
    if lacking := set(named) - pictures.keys():
        pictures |= library.uploaded_pictures(site_of(request).backend, subject.owner, lacking)
    return Reading(draft, Names(names_for(request).language), pictures)


def finished(reading: Reading, subject: Subject) -> Variant:
    """As its own file would give it, so that whatever the form let through is checked like any other theme."""
    variant = with_lasting_ids(reading.variant, subject.variant)
    check_total(variant.theme.pictures)
    if subject.game:
        # The form lists every street that is not worth 1, so one that it leaves out has lost its value.
        keys = street_keys(subject.town)
        streets = {keys[street]: 1 for street in subject.town.street_values} | dict(variant.theme.streets)
        variant = replace(variant, theme=replace(variant.theme, streets=streets))
    return load_stored(document_of(variant))


def _take_pictures(request: Request, owner: str, form: FormData, draft: Draft) -> dict[str, str]:
    """Gives the reason for each field whose picture was refused. The page only names one that is too large to send."""
    too_large = TooLargeError("picture_file_too_large", limit=MAX_UPLOAD_MEGABYTES)
    refused = {key: sentence(request, too_large) for key in draft.all("oversize") if _PICTURE_FIELD.fullmatch(key)}
    for key, upload in form.multi_items():
        field = key.removesuffix(".file")
        if isinstance(upload, UploadFile) and upload.filename and _PICTURE_FIELD.fullmatch(field):
            side = EMBLEM if field.startswith(("rank", "team")) else SCENE
            try:
                draft.fields[field] = [
                    library.upload_picture(site_of(request).backend, owner, upload.file.read(), side)
                ]
            except RefusalError as refusal:
                refused[field] = sentence(request, refusal)
    return refused


def _version(draft: Draft) -> int | None:
    typed = draft.get("base_version")
    return int(typed) if typed.isdecimal() and len(typed) < 12 else None


def _is_script(request: Request) -> bool:
    return request.headers.get("hx-request") == "true"


def _answer(
    request: Request, subject: Subject, draft: Draft, reading: Reading, state: Mapping[str, object], status: int = 200
) -> Response:
    language = names_for(request).language
    context: dict[str, object] = {
        "is_saved": False,
        "is_refused": False,
        "focus": None,
        "subject": subject,
        "faults": reading.faults,
    }
    context |= form_context(draft, reading.variant, language, subject.path, subject.town, subject.game) | dict(state)
    if _is_script(request) and request.method == "POST":
        return HTMLResponse(render("themes/form.html", language, context), status)
    return page(request, "themes/editor.html", context, status)
