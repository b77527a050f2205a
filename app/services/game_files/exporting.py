"""A game leaves as one file, secrets and all, so only its organiser may ask for it."""

import re
import unicodedata

from app.models.play import Play
from app.models.setup import Setup
from app.refusals import NotFoundError
from app.services.core.backend import Backend
from app.store import game_file, games
from app.store.game_file import GameFile
from app.store.games import GameShelf


def export_game(backend: Backend, game_id: str, owner: str | None) -> GameFile:
    """`owner` is None for whoever sits at the server itself, and may export any game."""
    with backend.database.reading() as connection:
        game = backend.one(GameShelf).load(connection, game_id)
        if owner not in (None, game.owner):
            raise NotFoundError("unknown_game")
        return game_file.gather(connection, game, backend.now())


def every_game(backend: Backend) -> list[tuple[str, Setup, Play]]:
    with backend.database.reading() as connection:
        return games.newest_first(connection, owner=None)


def file_name(file: GameFile) -> str:
    return f"{plain_name(file.setup.name)}-round-{len(file.publications):02}.json"


def plain_name(game_name: str) -> str:
    """Safe in a header and on any disk."""
    letters = unicodedata.normalize("NFKD", game_name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:40].strip("-") or "game"
