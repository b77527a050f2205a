"""Removes old backups. It knows its own files by their whole names, and leaves all else alone."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

MAX_ROUND_FILES = 20
MAX_REPLACED_FILES = 5
MAX_DAYS = 30
MAX_SNAPSHOTS = 3
# No write stands still for this long, so a draft that has was left by a crash or a stick that was pulled out.
STALE_DRAFT_SECONDS = 3600

LATEST = "latest.json"
_ROUND = re.compile(r"round-\d\d-(\d{8}-\d{6})\.json")
_REPLACED = re.compile(r"replaced-(\d{8}-\d{6})\.json")
# The version comes first in the order, since a laptop's clock may have been wrong.
_SNAPSHOT = re.compile(r"before-migration-([\d-]{17})-from-(\w+)\.sqlite3")
_DRAFT = re.compile(r"\.[0-9a-f]{8}\.part(-journal)?")
_GAME_FOLDER = re.compile(r"\d{4}-\d\d-\d\d-[a-z0-9]{12,40}")


def thin_game(folder: Path, now: float) -> None:
    """Without a latest backup, the others are all that there is."""
    if not (folder / LATEST).is_file():
        return
    oldest = f"{datetime.fromtimestamp(max(0, now - MAX_DAYS * 24 * 3600), UTC):%Y%m%d-%H%M%S}"
    for pattern, most in ((_ROUND, MAX_ROUND_FILES), (_REPLACED, MAX_REPLACED_FILES)):
        newest_first = sorted(((name[1], path) for path, name in _named(folder, pattern)), reverse=True)
        _remove(path for place, (moment, path) in enumerate(newest_first) if place >= most or moment < oldest)


def thin_snapshots(root: Path) -> None:
    newest_first = sorted(((name[2], name[1], path) for path, name in _named(root, _SNAPSHOT)), reverse=True)
    _remove(path for *_, path in newest_first[MAX_SNAPSHOTS:])


def remove_stale_drafts(root: Path) -> None:
    for folder in (root, *(path for path, _ in _named(root, _GAME_FOLDER))):
        for path, _ in _named(folder, _DRAFT):
            # It may get its real name at any moment.
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > STALE_DRAFT_SECONDS:
                    path.unlink()


def _named(folder: Path, pattern: re.Pattern[str]) -> list[tuple[Path, re.Match[str]]]:
    try:
        return [(path, name) for path in folder.iterdir() if (name := pattern.fullmatch(path.name))]
    except OSError:
        return []


def _remove(paths: Iterable[Path]) -> None:
    """One that is open on Windows goes next time, and is no reason to say that backups fail."""
    for path in paths:
        with suppress(OSError):
            path.unlink()
