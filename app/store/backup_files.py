"""Backups on a disk: a folder for each game, and a copy of the whole database before each migration."""

import os
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Integer, MetaData, create_engine

_SNAPSHOTS = "before-migration-"


def folder_of(root: Path, game_id: str, created_at: float) -> Path:
    return root / f"{datetime.fromtimestamp(created_at, UTC):%Y-%m-%d}-{game_id}"


def folders_of(root: Path, game_id: str) -> list[Path]:
    return list(root.glob(f"[!.]*-{game_id}"))


def snapshots_in(root: Path) -> list[Path]:
    return list(root.glob(f"{_SNAPSHOTS}*.sqlite3"))


def make_folder(folder: Path, *, parents: bool = False) -> None:
    """Private, except on Windows: there that means this very account, and a spare laptop could not read the stick."""
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700, parents, exist_ok=True)


def write(path: Path, content: bytes) -> None:
    make_folder(path.parent)
    with _whole(path) as draft:
        draft.write_bytes(content)


@contextmanager
def _whole(path: Path) -> Iterator[Path]:
    """The file gets its name only once it is on the disk, so a stick that is pulled out holds no half of one."""
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name != "nt":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def snapshot(connection: Connection, root: Path, version: str, now: float) -> Path:
    """The whole database, of whatever version and kind, as an SQLite file that its own release can serve."""
    make_folder(root, parents=True)
    path = root / f"{_SNAPSHOTS}{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-from-{version}.sqlite3"
    schema = MetaData()
    schema.reflect(connection)
    with _whole(path) as draft:
        engine = create_engine(URL.create("sqlite", database=str(draft)), hide_parameters=True)
        try:
            with engine.begin() as copy:
                _copy_tables(schema, connection, copy)
        finally:
            engine.dispose()
    return path


def _copy_tables(schema: MetaData, source: Connection, copy: Connection) -> None:
    for table in schema.sorted_tables:
        for column in table.columns:
            # SQLite numbers rows by itself only in a key that is spelled INTEGER.
            is_serial = column is table.autoincrement_column
            column.type = Integer() if is_serial else column.type.as_generic()
            column.server_default = None
        table.create(copy)
        # They can be made again, and would outlive a deleted game here.
        if table.name in ("drawing", "drawing_use"):
            continue
        order = table.primary_key.columns
        for rows in source.execute(table.select().order_by(*order)).mappings().partitions(500):
            copy.execute(table.insert(), [dict(row) for row in rows])


def copy_snapshots(source: Path, root: Path) -> None:
    for path in snapshots_in(source):
        if not (root / path.name).exists():
            with _whole(root / path.name) as draft:
                shutil.copyfile(path, draft)


def erase(root: Path, game_id: str) -> None:
    """Removes a game's backups, and cuts it out of the copies of the whole database."""
    # On a stick macOS keeps a "._" file beside everything, and removes it together with its twin.
    for folder in folders_of(root, game_id):
        for path in list(folder.glob("._*")):
            path.unlink(missing_ok=True)
        shutil.rmtree(folder)
        folder.with_name(f"._{folder.name}").unlink(missing_ok=True)
    for path in snapshots_in(root):
        with closing(sqlite3.connect(path)) as copy:
            copy.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
            with copy:
                copy.execute("DELETE FROM log WHERE subject = ?", [game_id])
                copy.execute("DELETE FROM game WHERE id = ?", [game_id])
