"""Where backups go: beside the database, and to a second folder that should outlive this computer."""

import os
import string
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from app.refusals import ConflictError, InvalidError, StorageError
from app.services.core.backend import Backend
from app.store import backup_files, backup_queue, server_settings
from app.store.backup_queue import Place
from app.store.game_file import GameFile

# What is made inside the second folder, which may be the top of somebody's USB stick.
SUBFOLDER = "street-capture-backups"
SETTING = "second_backup_dir"


def second_folder(backend: Backend) -> Path | None:
    if backend.second_backup_dir:
        return backend.second_backup_dir
    with backend.database.reading() as connection:
        chosen = server_settings.get(connection, SETTING)
    return Path(chosen) if chosen else None


def root_of(backend: Backend, place: Place) -> Path | None:
    if place is Place.FIRST:
        return backend.backup_dir
    second = second_folder(backend)
    return second and second / SUBFOLDER


def choose_second_folder(backend: Backend, typed: str) -> None:
    """Every game is then copied there. An empty text stops the copying."""
    if backend.second_backup_dir:
        raise ConflictError("second_folder_is_set")
    # Windows' "Copy as path" adds the quotes.
    typed = typed.strip().strip('"')
    chosen = str(_usable_folder(typed)) if typed else ""
    with backend.database.writing() as connection:
        server_settings.put(connection, SETTING, chosen)
        backup_queue.mark_all_due(connection, Place.SECOND)


def _usable_folder(typed: str) -> Path:
    try:
        folder = Path(typed + "\\" if os.name == "nt" and typed.endswith(":") else typed).expanduser()
        if not folder.is_absolute():
            raise InvalidError("folder_not_absolute", folder=typed)
        if not folder.is_dir():
            raise InvalidError("folder_missing", folder=typed)
        folder = folder.parent if folder.name == SUBFOLDER else folder
        backup_files.make_folder(folder / SUBFOLDER)
        tempfile.TemporaryFile(dir=folder / SUBFOLDER).close()
    except (RuntimeError, ValueError) as error:
        raise InvalidError("folder_missing", folder=typed) from error
    except OSError as error:
        raise InvalidError("unwritable_file", file=typed, cause=error.strerror) from error
    return folder


def plugged_in_drives() -> list[Path]:
    """Where USB sticks appear on Windows, macOS and Linux."""
    drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]] if os.name == "nt" else []
    for pattern in ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*") if os.name != "nt" else ():
        drives += sorted(Path("/").glob(pattern))
    return [drive for drive in drives if os.access(drive, os.W_OK) and os.path.ismount(drive)]


def keep_replaced(backend: Backend, file: GameFile) -> None:
    if backend.backup_dir:
        folder = backup_files.folder_of(backend.backup_dir, file.id, file.created_at)
        try:
            backup_files.make_folder(folder, parents=True)
            backup_files.write(folder / f"replaced-{stamp(file.exported_at)}.json", file.to_bytes())
        except OSError as error:
            raise StorageError("unwritable_file", file=str(folder), cause=error.strerror) from error


def stamp(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y%m%d-%H%M%S}"
