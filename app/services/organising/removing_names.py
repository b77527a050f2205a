"""After a game its children's names can go, while its results stay. The backups' keepers then do the same to theirs."""

from dataclasses import dataclass

from app.models.game import Game
from app.models.setup import Setup
from app.refusals import ConflictError
from app.services.access.permissions import ORGANISERS, only
from app.services.backups.places import root_of
from app.services.core.backend import Backend
from app.services.core.games import Call
from app.services.core.write_path import note
from app.store import backup_queue, games, log
from app.store.backup_queue import Place
from app.store.games import GameShelf
from app.store.nameless import rows
from app.store.nameless.documents import ACTION


@dataclass(frozen=True, slots=True)
class NameRemoval:
    # The latest, if there has been one.
    removed_at: float | None
    # The places whose backups have yet to follow.
    waiting: frozenset[Place]


def require_really_over(game: Game) -> None:
    """A rehearsal may be over, but its names are those of the game to come."""
    if game.setup.rehearsal:
        raise ConflictError("rehearsing")
    if not game.is_finished:
        raise ConflictError("game_not_over")


@only(ORGANISERS)
def remove_names(call: Call) -> None:
    """It rewrites the log and published rounds' sheets, which the write path never does."""
    backend = call.backend
    with backend.database.writing() as connection:
        game = backend.one(GameShelf).load(connection, call.game_id, lock=True)
        require_really_over(game)
        rows.clear_rows(connection, game.id)
        rows.raise_revision(connection, game.id, game.revision + 1)
        log.append(connection, game.id, log.Entry(backend.now(), str(call.actor), ACTION, {}))
        backend.notifier.announce(connection, game.id)
    backend.notifier.changed(game.id)
    note(game.id, str(call.actor), ACTION)
    backend.database.rebuild()
    backend.database.scrub()


def name_removal(backend: Backend, game_id: str) -> NameRemoval:
    places = [place for place in Place if root_of(backend, place)]
    with backend.database.reading() as connection:
        waiting = frozenset(place for place in places if backup_queue.is_waiting(connection, place, game_id))
        return NameRemoval(max(rows.removals(connection, game_id), default=None), waiting)


def other_named_games(backend: Backend, game: Game) -> list[tuple[str, str]]:
    """The id and name of each other game of its organiser that has nicknames, as a copy for next time may."""
    with backend.database.reading() as connection:
        own = games.newest_first(connection, game.owner)
    return [(id, setup.name) for id, setup, _ in own if id != game.id and _has_names(setup)]


def _has_names(setup: Setup) -> bool:
    return not setup.options.is_demo and any(player.is_named for team in setup.teams for player in team.players)
