"""A game's backups. One that was made after the latest removal is left as it is, since the game may have gone on."""

import json
from pathlib import Path

from sqlalchemy import URL, create_engine

from app.store import backup_files
from app.store.nameless.documents import ACTION, as_text, clear_game_file
from app.store.nameless.rows import clear_rows, removals


def clear_files(root: Path, game_id: str, removed_at: list[float]) -> None:
    for folder in backup_files.folders_of(root, game_id):
        for draft in list(folder.glob(".*.part")):
            draft.unlink(missing_ok=True)
        for path in list(folder.glob("[!.]*.json")):
            _clear_file(path, removed_at)


def _clear_file(path: Path, removed_at: list[float]) -> None:
    before = path.read_bytes()
    try:
        file = json.loads(before)
        if [line["at"] for line in file["log"] if line["action"] == ACTION] == removed_at:
            return
        clear_game_file(file)
        after = as_text(file).encode()
    except (ValueError, LookupError, TypeError, AttributeError):
        # No game can be restored from it, but names can still be read in it.
        path.unlink()
        return
    if after != before:
        backup_files.write(path, after)


def clear_snapshots(root: Path, game_id: str, removed_at: list[float]) -> None:
    for path in backup_files.snapshots_in(root):
        engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        try:
            with engine.connect() as copy:
                copy.exec_driver_sql("PRAGMA secure_delete=ON")
                if removals(copy, game_id) != removed_at and clear_rows(copy, game_id):
                    copy.commit()
                    copy.exec_driver_sql("VACUUM")
        finally:
            engine.dispose()
