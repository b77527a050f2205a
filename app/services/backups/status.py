"""How the backups stand, for an organiser."""

from dataclasses import dataclass
from pathlib import Path

from app.refusals import RefusalError, StorageError
from app.services.access.organisers import OWNER
from app.services.backups.keeper import Failures
from app.services.backups.places import second_folder
from app.services.core.backend import Backend
from app.store import backup_queue, games
from app.store.backup_queue import Place


@dataclass(frozen=True, slots=True)
class GameBackup:
    id: str
    name: str
    published: int
    is_backed_up: bool
    is_copied: bool


@dataclass(frozen=True, slots=True)
class BackupStatus:
    folder: Path | None
    second_folder: Path | None
    is_second_on_same_disk: bool
    games: list[GameBackup]


def backup_failures(backend: Backend, owner: str) -> dict[Place, RefusalError]:
    """Only the server's administrator is told about its folders."""
    failures = dict(backend.one(Failures))
    return failures if owner == OWNER else dict.fromkeys(failures, StorageError("backups_need_owner"))


def backup_status(backend: Backend, owner: str) -> BackupStatus:
    second = second_folder(backend)
    with backend.database.reading() as connection:
        waiting = {place: set(backup_queue.waiting(connection, place)) for place in Place}
        own = games.newest_first(connection, owner)
    listed = [
        GameBackup(
            id, setup.name, play.state.round - 1, id not in waiting[Place.FIRST], id not in waiting[Place.SECOND]
        )
        for id, setup, play in own
        if not setup.options.is_demo
    ]
    return BackupStatus(backend.backup_dir, second, _share_a_disk(backend.backup_dir, second), listed)


def _share_a_disk(first: Path | None, second: Path | None) -> bool:
    try:
        return bool(first and second and first.stat().st_dev == second.stat().st_dev)
    except OSError:
        return False
