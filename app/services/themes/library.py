"""An organiser's themes. A game takes a copy of one, so nothing here can change a game."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import replace

from app.maps.importing.names import unused_name
from app.models.theme import Variant
from app.refusals import ConflictError, TooManyError
from app.services.core.backend import Backend
from app.services.themes.pictures import redrawn
from app.services.themes.shipped import shipped_themes
from app.services.themes.theme_file import file_of, load_stored, version_of
from app.store import themes

MAX_THEMES = 40


def own_themes(backend: Backend, owner: str) -> dict[str, Variant]:
    """The latest first."""
    with backend.database.reading() as connection:
        return {each: _loaded(themes.find(connection, each, owner)) for each in themes.ids(connection, owner)}


def load_theme(backend: Backend, theme_id: str, owner: str, language: str) -> Variant:
    """The organiser's own, or a shipped one in this language."""
    if variant := shipped_themes(language).get(theme_id):
        return variant
    with backend.database.reading() as connection:
        return _loaded(themes.find(connection, theme_id, owner))


def add_theme(backend: Backend, variant: Variant, owner: str, request_key: str | None = None) -> str:
    """Under a title that the library does not have yet. A request that is repeated with the same key adds one."""
    theme_id = hashlib.sha256(f"{owner}/{request_key or secrets.token_hex()}".encode()).hexdigest()[:16]
    title = unused_name(variant.theme.title, (each.theme.title for each in own_themes(backend, owner).values()))
    file = file_of(replace(variant, theme=replace(variant.theme, title=title)))
    _loaded(file)
    with backend.database.writing() as connection:
        known = themes.ids(connection, owner)
        if theme_id not in known:
            if len(known) >= MAX_THEMES:
                raise TooManyError("themes_full", limit=MAX_THEMES)
            themes.add(connection, theme_id, owner, file, backend.now())
    return theme_id


def save_theme(backend: Backend, theme_id: str, variant: Variant, owner: str, base_version: int | None = None) -> None:
    file = file_of(variant)
    # What could not be read again is never stored.
    version = version_of(_loaded(file))
    with backend.database.writing() as connection:
        current = version_of(_loaded(themes.find(connection, theme_id, owner, lock=True)))
        if current not in (base_version, version) and base_version is not None:
            raise ConflictError("theme_changed", version=current)
        themes.change(connection, theme_id, file, backend.now())


def delete_theme(backend: Backend, theme_id: str, owner: str) -> None:
    with backend.database.writing() as connection:
        themes.find(connection, theme_id, owner, lock=True)
        themes.remove(connection, theme_id)


def upload_picture(backend: Backend, owner: str, raw: bytes, side: int) -> str:
    picture = redrawn(raw, side)
    with backend.database.writing() as connection:
        themes.add_upload(connection, owner, picture.id, picture.text, backend.now())
    return picture.id


def uploaded_pictures(backend: Backend, owner: str, picture_ids: Iterable[str]) -> dict[str, str]:
    with backend.database.reading() as connection:
        return themes.uploads(connection, owner, picture_ids)


def _loaded(file: str) -> Variant:
    return load_stored(json.loads(file))
