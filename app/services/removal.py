"""Deleting a game, and with it every child's name that it held."""

from app.services.games import Call
from app.store.games import GameShelf


def delete_game(call: Call) -> None:
    """Its open screens are told, and find it gone."""
    backend = call.backend
    shelf = backend.one(GameShelf)
    with backend.database.writing() as connection:
        shelf.load(connection, call.game_id, lock=True)
        shelf.remove(connection, call.game_id)
    backend.database.scrub()
    backend.notifier.changed(call.game_id)
