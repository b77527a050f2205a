"""Deleting a game, and with it every child's name that it held."""

import logging
import sqlite3

from app.services.access.permissions import ORGANISERS, only
from app.services.backups.places import root_of
from app.services.core.games import Call
from app.services.core.write_path import note
from app.store import backup_files, drawings
from app.store.backup_queue import Place
from app.store.games import GameShelf

logger = logging.getLogger(__name__)


@only(ORGANISERS)
def delete_game(call: Call) -> None:
    """Its backups go too, as far as their folders are within reach. Its open screens are told, and find it gone."""
    backend = call.backend
    shelf = backend.one(GameShelf)
    roots = [root for place in Place if (root := root_of(backend, place))]
    with backend.database.writing() as connection:
        shelf.load(connection, call.game_id, lock=True)
        shelf.remove(connection, call.game_id)
        drawings.forget(connection, call.game_id)
        backend.notifier.announce(connection, call.game_id)
    backend.notifier.changed(call.game_id)
    note(call.game_id, str(call.actor), "deleted")
    backend.database.rebuild()
    backend.database.scrub()
    for root in roots:
        try:
            backup_files.erase(root, call.game_id)
        except (OSError, sqlite3.Error) as error:
            logger.error("The backups of deleted game %.6s remain in %s: %s", call.game_id, root, error)
