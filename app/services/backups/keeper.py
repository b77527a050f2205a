"""Makes the backups that are due, on threads of its own, so that no publication waits for a disk or a stick."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from app.refusals import NotFoundError, RefusalError, StorageError
from app.services.backups.places import root_of, stamp
from app.services.core.backend import Backend
from app.store import backup_files, backup_queue, backup_thinning, game_file
from app.store.backup_queue import Place
from app.store.game_file import GameFile, LogLine
from app.store.games import GameShelf
from app.store.nameless.backups import clear_files, clear_snapshots
from app.store.nameless.documents import ACTION as NAMES_REMOVED

logger = logging.getLogger(__name__)

LATEST = backup_thinning.LATEST
LOOK_SECONDS = 0.5
# When hundreds of games publish at once, their screens come first for this long.
RUSH_SECONDS = 2
THIN_SECONDS = 3600
# What is still due after this long is done at the next start.
FAREWELL_SECONDS = 0.4


class Failures(dict[Place, RefusalError]):
    """Why the last attempt failed. It is kept in memory since the disk may be the trouble; each process sees it."""


class BackupKeeper:
    def __init__(self, backend: Backend, place: Place, is_rush: Callable[[], bool] = bool) -> None:
        self._is_rush = is_rush
        self._backend = backend
        self._place = place
        self._failures = backend.one(Failures)
        self._has_snapshots: Path | None = None
        self._must_start_over = False
        self._thinned: tuple[Path, float] | None = None

    def run_until(self, stop: threading.Event) -> None:
        while not stop.wait(LOOK_SECONDS):
            self.catch_up()
        self.catch_up()

    def catch_up(self) -> None:
        failure = self._attempt()
        if failure is None:
            if self._failures.pop(self._place, None):
                logger.warning("Backups work again")
            return
        if self._place not in self._failures:
            logger.error("A backup failed (%s): %s", failure.code, ": ".join(map(str, failure.params.values())))
        self._failures[self._place] = failure

    def _attempt(self) -> RefusalError | None:
        """One broken game must not cost the others their backups."""
        root, failure = None, None
        try:
            root = root_of(self._backend, self._place)
            if root is None:
                return None
            if self._place is Place.SECOND and not root.parent.is_dir():
                return StorageError("folder_missing", folder=str(root.parent))
            patient_until = time.monotonic() + RUSH_SECONDS
            for game_id in self._waiting(root):
                while self._is_rush() and time.monotonic() < patient_until:
                    time.sleep(RUSH_SECONDS / 20)
                try:
                    self._back_up(root, game_id)
                except (OSError, StorageError):
                    raise
                except Exception:
                    if self._place not in self._failures:
                        logger.exception("Game %.6s could not be backed up", game_id)
                    failure = StorageError("backup_broken")
            if self._place is Place.SECOND and self._backend.backup_dir and root != self._has_snapshots:
                backup_files.copy_snapshots(self._backend.backup_dir, root)
                self._has_snapshots = root
            self._thin_if_due(root)
        except OSError as error:
            return StorageError("unwritable_file", file=str(root), cause=error.strerror)
        except StorageError as error:
            return error
        return failure

    def _thin_if_due(self, root: Path) -> None:
        """A stick may hold the only backups of another computer's games, so those stay whole."""
        backend, last = self._backend, self._thinned
        if last and last[0] == root and backend.steady() - last[1] < THIN_SECONDS:
            return
        with backend.database.reading() as connection:
            games = backup_queue.backed_up(connection, self._place)
        for game_id, created_at in games:
            backup_thinning.thin_game(backup_files.folder_of(root, game_id, created_at), backend.now())
        backup_thinning.thin_snapshots(root)
        backup_thinning.remove_stale_drafts(root)
        self._thinned = root, backend.steady()

    def _waiting(self, root: Path) -> list[str]:
        database = self._backend.database
        if not root.is_dir():
            # Another stick, or the old backups were thrown away.
            self._has_snapshots, self._must_start_over = None, True
            backup_files.make_folder(root, parents=self._place is Place.FIRST)
        if self._must_start_over:
            with database.writing() as connection:
                backup_queue.mark_all_due(connection, self._place)
            self._must_start_over = False
        with database.reading() as connection:
            return backup_queue.waiting(connection, self._place)

    def _back_up(self, root: Path, game_id: str) -> None:
        backend, began = self._backend, time.thread_time()
        shelf = backend.one(GameShelf)
        with backend.database.turn_at(f"{self._place} {game_id}") as is_mine:
            if not is_mine:
                return
            try:
                with backend.database.reading() as connection:
                    if not backup_queue.is_waiting(connection, self._place, game_id):
                        return
                    game = shelf.load(connection, game_id)
                    file = None if game.setup.options.is_demo else game_file.gather(connection, game, backend.now())
                if file:
                    _write(root, file)
                    backup_thinning.thin_game(backup_files.folder_of(root, file.id, file.created_at), backend.now())
                    self._follow_removal_of_names(root, file)
                with backend.database.writing() as connection:
                    shelf.load(connection, game_id, lock=True)
                    backup_queue.mark_done(connection, self._place, game_id, game.revision)
            except NotFoundError:
                # It was deleted while its backup was being written.
                backup_files.erase(root, game_id)
        # Backups take at most a third of the time.
        time.sleep(2 * (time.thread_time() - began))

    def _follow_removal_of_names(self, root: Path, file: GameFile) -> None:
        """Done here, so that neither a crash, an unplugged stick nor a backup under way can leave names behind."""
        removed_at = [line.at for line in file.log if line.action == NAMES_REMOVED]
        if not removed_at:
            return
        self._backend.database.scrub()
        clear_files(root, file.id, removed_at)
        # The first place's too, since the second copies them from there.
        for folder in {root, self._backend.backup_dir or root}:
            clear_snapshots(folder, file.id, removed_at)


def _write(root: Path, file: GameFile) -> None:
    """The latest is overwritten. A publication's own file never is, not even by a replay of its round.

    A rehearsal is only ever in the latest, so it is gone after the reset.
    """
    folder, content = backup_files.folder_of(root, file.id, file.created_at), file.to_bytes()
    backup_files.write(folder / LATEST, content)
    if file.setup.rehearsal:
        return
    _remove_rehearsed_rounds(folder, file)
    for last in file.publications[-1:]:
        path = folder / f"round-{last.result.round:02}-{stamp(last.published_at)}.json"
        if not path.exists():
            backup_files.write(path, content)


def _remove_rehearsed_rounds(folder: Path, file: GameFile) -> None:
    """Older releases backed them up. No real round comes before a reset, and none is at risk until one is published."""
    resets = [line.at for line in file.log if line.action == "reset"]
    if resets and not any(line.action == "published" for line in takewhile(_is_no_reset, reversed(file.log))):
        for path in folder.glob("round-*.json"):
            if path.stem.split("-", 2)[-1] <= stamp(resets[-1]):
                path.unlink()


def _is_no_reset(line: LogLine) -> bool:
    return line.action != "reset"


@contextmanager
def keeping_backups(backend: Backend, is_rush: Callable[[], bool] = bool) -> Iterator[None]:
    """A thread for each place, since a failing stick can block one for minutes."""
    stop = threading.Event()
    keepers = [BackupKeeper(backend, place, lambda: is_rush() and not stop.is_set()) for place in Place]
    threads = [threading.Thread(target=each.run_until, args=(stop,), name="backups", daemon=True) for each in keepers]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        deadline = time.monotonic() + FAREWELL_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
