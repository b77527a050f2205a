"""A game arrives as one file, and goes on here with the same id, links and codes."""

import time
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app.models.access import ORGANISER
from app.models.game import Game
from app.refusals import ConflictError, NotFoundError
from app.services.backups.places import keep_replaced
from app.services.core.backend import Backend
from app.services.core.passes import with_passes
from app.services.core.write_path import note
from app.store import accesses, game_file, log
from app.store.game_file import GameFile
from app.store.games import GameShelf


@dataclass(frozen=True, slots=True)
class Arrival:
    # None for whoever sits at the server itself: a new game is then the owner's, and a replaced one stays whose it was.
    owner: str | None
    replace: bool = False
    request_key: str | None = None


def import_game(backend: Backend, file: GameFile, arrival: Arrival) -> None:
    """`file` must come from `read_game_file`. A game that it replaces is first kept among the backups."""
    shelf, key = backend.one(GameShelf), arrival.request_key and f"{ORGANISER}:{arrival.request_key}"
    with backend.database.writing() as connection:
        backend.database.lock(connection, "import")
        present = _present(connection, shelf, file.id)
        if present and arrival.owner not in (None, present.owner):
            raise ConflictError("game_of_another_organiser")
        if present and key and log.has_request(connection, file.id, key):
            return
        if present and not arrival.replace:
            raise ConflictError(
                "game_already_here", name=present.setup.name, here=present.round - 1, there=len(file.publications)
            )
        file = _with_passes(file, present)
        _refuse_clashes(connection, file, is_new=present is None)
        if present:
            keep_replaced(backend, game_file.gather(connection, present, backend.now()))
            shelf.remove(connection, file.id)
        # Beyond any revision that a process may remember of an earlier game with this id.
        revision = max(time.time_ns() // 1000, present.revision + 1 if present else 0)
        game_file.add(connection, shelf, file, present.owner if present else arrival.owner or "", revision)
        is_key_free = key and not log.has_request(connection, file.id, key)
        log.append(
            connection, file.id, log.Entry(backend.now(), str(ORGANISER), "imported", {}), key if is_key_free else None
        )
        backend.notifier.announce(connection, file.id)
    backend.notifier.changed(file.id)
    note(file.id, str(ORGANISER), "imported")


def _with_passes(file: GameFile, present: Game | None) -> GameFile:
    """A file from before there were passes keeps those that the game has got here since."""
    game = replace(file.to_game(), passes=file.passes or (present.passes if present else ()))
    return replace(file, passes=with_passes(game).passes)


def _present(connection: Connection, shelf: GameShelf, game_id: str) -> Game | None:
    try:
        return shelf.load(connection, game_id, lock=True)
    except NotFoundError:
        return None


def _refuse_clashes(connection: Connection, file: GameFile, *, is_new: bool) -> None:
    """Duels share the log, so its id must be nobody's there either."""
    links = file.accesses + file.passes
    if accesses.are_used_elsewhere(connection, file.id, links) or (is_new and log.entries(connection, file.id)):
        raise ConflictError("links_in_use")
