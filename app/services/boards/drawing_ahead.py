"""Draws every saved board before anybody asks for it.

It looks in the database for what is undrawn, so it also finds what a command, another worker or an older release saved.
"""

import asyncio
import logging

from app.maps.drawing import Commission
from app.maps.drawing.keeping import code_version
from app.refusals import NotFoundError, RefusalError, StorageError
from app.services.boards.drawings import Drawings
from app.services.boards.library import load_board
from app.services.core.backend import Backend
from app.store import drawings
from app.store.drawings import Undrawn
from app.store.games import GameShelf

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1
PRUNE_SECONDS = 3600
# A board in the editor is drawn once the organiser pauses.
PAUSE_SECONDS = 5


async def keep_drawing_ahead(backend: Backend) -> None:
    prune_at = backend.steady() + PRUNE_SECONDS
    while True:
        try:
            while await draw_next(backend):
                pass
            if backend.steady() >= prune_at:
                await asyncio.to_thread(_write_down, backend, [], [])
                prune_at = backend.steady() + PRUNE_SECONDS
        except StorageError:
            # The store has logged the cause.
            pass
        except Exception:
            logger.exception("Drawing ahead failed")
            await asyncio.sleep(60)
        await asyncio.sleep(LOOK_SECONDS)


async def draw_next(backend: Backend) -> bool:
    """False if all is drawn. A board that cannot be is not tried again until it changes, or somebody asks for it."""
    alike = await asyncio.to_thread(_next_alike, backend)
    if not alike:
        return False
    keys = []
    try:
        for commission in await asyncio.to_thread(_commissions, backend, alike[0]):
            keys.append(commission.key)
            if not commission.is_slight:
                await backend.one(Drawings).obtain(backend, commission, alike[0].subject, is_ahead=True)
    except StorageError:
        raise
    except NotFoundError:
        alike = alike[:1]
    except (RefusalError, ValueError) as error:
        logger.warning("The board of %.6s could not be drawn: %s", alike[0].subject, type(error).__name__)
    await asyncio.to_thread(_write_down, backend, alike, keys or [""])
    return True


def _next_alike(backend: Backend) -> list[Undrawn]:
    """One board of the library, or all the games that have the same board."""
    with backend.database.reading() as connection:
        undrawn = drawings.undrawn(connection, code_version(), backend.now() - PAUSE_SECONDS)
    return [
        each for each in undrawn if each is undrawn[0] or (each.owner is None and each.edition == undrawn[0].edition)
    ]


def _commissions(backend: Backend, undrawn: Undrawn) -> list[Commission]:
    if undrawn.owner is not None:
        wanted = [Commission(load_board(backend, undrawn.subject, undrawn.owner))]
    else:
        with backend.database.reading() as connection:
            town = backend.one(GameShelf).load(connection, undrawn.subject).town
        wanted = [Commission(town), Commission(town, for_paper=True)]
    return list({each.key: each for each in wanted}.values())


def _write_down(backend: Backend, done: list[Undrawn], keys: list[str]) -> None:
    """Pruning here also catches a game that was deleted while its board was being drawn."""
    with backend.database.writing() as connection:
        backend.database.lock(connection, "drawings")
        for each in done:
            drawings.settle(connection, each, keys, backend.now())
        drawings.prune(connection, backend.now())
