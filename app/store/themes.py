"""Loads and saves the library's themes, as their files, and uploaded pictures. Every way in knows the owner."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.models.theme_tables import ThemeRow, ThemeUploadRow
from app.refusals import NotFoundError
from app.store.schema import table_of

THEMES = table_of(ThemeRow)
UPLOADS = table_of(ThemeUploadRow)
UPLOADS_KEPT = 150


def ids(connection: Connection, owner: str) -> list[str]:
    """The latest first."""
    query = select(THEMES.c.id).where(THEMES.c.owner == owner).order_by(THEMES.c.changed_at.desc(), THEMES.c.id)
    return list(connection.scalars(query))


def find(connection: Connection, theme_id: str, owner: str, *, lock: bool = False) -> str:
    query = select(THEMES.c.file).where(THEMES.c.id == theme_id, THEMES.c.owner == owner)
    # PostgreSQL cannot even compare a text with a NUL in it.
    file = theme_id.isprintable() and connection.scalar(query.with_for_update() if lock else query)
    if not file:
        raise NotFoundError("unknown_theme")
    return str(file)


def add(connection: Connection, theme_id: str, owner: str, file: str, now: float) -> None:
    connection.execute(THEMES.insert(), {"id": theme_id, "owner": owner, "changed_at": now, "file": file})


def change(connection: Connection, theme_id: str, file: str, now: float) -> None:
    connection.execute(THEMES.update().where(THEMES.c.id == theme_id), {"changed_at": now, "file": file})


def remove(connection: Connection, theme_id: str) -> None:
    connection.execute(THEMES.delete().where(THEMES.c.id == theme_id))


def add_upload(connection: Connection, owner: str, picture_id: str, picture: str, now: float) -> None:
    """The oldest are forgotten."""
    own = UPLOADS.c.owner == owner
    newest_first = list(connection.scalars(select(UPLOADS.c.id).where(own).order_by(UPLOADS.c.added_at.desc())))
    connection.execute(UPLOADS.delete().where(own, UPLOADS.c.id.in_([picture_id, *newest_first[UPLOADS_KEPT:]])))
    connection.execute(UPLOADS.insert(), {"owner": owner, "id": picture_id, "added_at": now, "picture": picture})


def uploads(connection: Connection, owner: str, picture_ids: Iterable[str]) -> dict[str, str]:
    wanted = UPLOADS.c.id.in_([each for each in picture_ids if each.isprintable()])
    rows = connection.execute(select(UPLOADS.c.id, UPLOADS.c.picture).where(UPLOADS.c.owner == owner, wanted))
    return {row.id: row.picture for row in rows}
