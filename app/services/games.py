"""Reading and changing a street game, always with its clock brought up to date."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from app.models.access import SYSTEM, Actor
from app.models.game import Game
from app.refusals import ConflictError, StorageError
from app.rules.clock import Phase
from app.services.backend import Backend
from app.services.write_path import Change, write
from app.store.games import GameShelf

Decision = Change[Game] | None


@dataclass(frozen=True)
class Call:
    """One request: who made it, about which game, and when it reached the server."""

    backend: Backend
    game_id: str
    actor: Actor
    arrived_at: float
    request_key: str | None = None


def change_game(call: Call, decide: Callable[[Game, float], Decision]) -> Game:
    backend = call.backend

    def decide_now(game: Game, now: float) -> Decision:
        return decide(game.at(now), now)

    game = write(backend, backend.one(GameShelf), call.game_id, str(call.actor), decide_now, call.request_key)
    return game.at(backend.now())


def read_game(backend: Backend, game_id: str) -> Game:
    with backend.database.reading() as connection:
        stored = backend.one(GameShelf).load(connection, game_id)
    game = stored.at(backend.now())
    if game.clock.sealed and not stored.clock.sealed:
        # Nobody may see a round as sealed before that is on the disk, unless the disk takes nothing.
        with suppress(StorageError):
            return seal_if_due(backend, game_id)
    return game


def seal_if_due(backend: Backend, game_id: str) -> Game:
    def decide(stored: Game, now: float) -> Decision:
        game = stored.at(now)
        return Change(game, "sealed", {"round": game.round}) if game.clock.sealed != stored.clock.sealed else None

    return write(backend, backend.one(GameShelf), game_id, str(SYSTEM), decide).at(backend.now())


def require_started(game: Game, now: float) -> None:
    if game.phase(now) is Phase.WAITING:
        raise ConflictError("not_started")


def require_running(game: Game, now: float) -> None:
    require_started(game, now)
    if game.is_finished:
        raise ConflictError("game_over")


def require_round(game: Game, round_number: int, now: float) -> None:
    require_running(game, now)
    if round_number != game.round:
        raise ConflictError("wrong_round", round=round_number, current=game.round)


def require_fought(game: Game, round_number: int, now: float) -> None:
    require_round(game, round_number, now)
    if not game.clock.sealed:
        raise ConflictError("before_fight", round=round_number)
