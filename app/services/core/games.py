"""Reading and changing a street game, always with its clock brought up to date."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from app.models.access import SYSTEM, Actor
from app.models.game import Game
from app.refusals import ConflictError, StorageError
from app.rules.clock import Phase
from app.services.core.backend import Backend
from app.services.core.passes import with_passes
from app.services.core.write_path import Change, Write, write, write_all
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
    # A phone's outbox says when the message was made, and the time of the fight that it tells of.
    made_at: float | None = None
    fight_at: float | None = None


def change_game(call: Call, decide: Callable[[Game, float], Decision]) -> Game:
    backend = call.backend

    def decide_now(game: Game, now: float) -> Decision:
        change = decide(game.at(now), now)
        if change and (change.after.teams, change.after.play.transfers) != (game.teams, game.play.transfers):
            return replace(change, after=with_passes(change.after))
        return change

    game = write(backend, backend.one(GameShelf), call.game_id, str(call.actor), decide_now, call.request_key)
    return game.at(backend.now())


def read_game(backend: Backend, game_id: str) -> Game:
    shelf = backend.one(GameShelf)
    stored = shelf.peek(backend.database, game_id)
    if stored is None:
        with backend.database.reading() as connection:
            stored = shelf.load(connection, game_id)
    game = stored.at(backend.now())
    if game.clock.sealed and not stored.clock.sealed:
        # Nobody may see a round as sealed before that is on the disk, unless the disk takes nothing.
        with suppress(StorageError):
            return seal_if_due(backend, game_id)
    return game


def glance_at_game(backend: Backend, game_id: str) -> Game | None:
    """`read_game` where that needs no waiting, and so may run on the event loop. Otherwise None."""
    stored = backend.one(GameShelf).peek(backend.database, game_id)
    game = stored and stored.at(backend.now())
    return game if stored and game and game.clock.sealed == stored.clock.sealed else None


def seal_if_due(backend: Backend, game_id: str) -> Game:
    return seal_all_due(backend, [game_id])[0].result().at(backend.now())


def seal_all_due(backend: Backend, game_ids: Iterable[str]) -> list[Write[Game]]:
    def decide(stored: Game, now: float) -> Decision:
        game = stored.at(now)
        if game.clock.sealed != stored.clock.sealed:
            return Change(game, "sealed", {"round": game.round})
        return Change(game, "started") if game.clock.is_under_way != stored.clock.is_under_way else None

    writes = [Write(backend.one(GameShelf), game_id, str(SYSTEM), decide) for game_id in game_ids]
    write_all(backend, writes)
    return writes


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
