"""Tokens: making them, and finding whose one is."""

import hmac
import secrets
from dataclasses import replace

from app.models.access import Access, Actor
from app.models.game import Game
from app.refusals import NotFoundError, UnidentifiedError
from app.services.access import guess_throttle, typed_codes
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game, read_game
from app.services.core.write_path import Change
from app.store import accesses, duels, server_settings


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_access(actor: Actor) -> Access:
    return Access(actor, new_token(), typed_codes.new_code())


def new_id() -> str:
    """70 random bits in letters and digits that are not mistaken for one another."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(14))


def is_same_secret(given: str, kept: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), kept.encode())


def kept_organiser_key(backend: Backend) -> str:
    with backend.database.writing() as connection:
        return server_settings.keep(connection, "organiser_key", new_token())


def identify(game: Game, token: str | None) -> Access:
    if not token:
        raise UnidentifiedError("token_missing")
    matches = [access for access in game.accesses if is_same_secret(token, access.token)]
    if not matches:
        raise UnidentifiedError("token_wrong")
    return matches[0]


def access_of(game: Game, actor: Actor) -> Access:
    for access in game.accesses:
        if access.actor == actor:
            return access
    raise NotFoundError("no_such_entry")


def token_of_code(backend: Backend, typed: str, address: str) -> str:
    """A typed code stands for its link. Wrong ones from one address are throttled."""
    code = typed_codes.normalise(typed)
    with guess_throttle.attempt(backend, address), backend.database.reading() as connection:
        if token := accesses.token_of_code(connection, code):
            return token
        if duels.id_of_code(connection, code) is None:
            raise UnidentifiedError("code_wrong")
    # A duel's code opens no game, but it is no guess either.
    raise UnidentifiedError("code_wrong")


def join(backend: Backend, token: str) -> tuple[Game, Access]:
    """Finds the game and the role of a link, and notes that it has been opened."""
    with backend.database.reading() as connection:
        game_id = accesses.game_of_token(connection, token)
    if game_id is None:
        raise UnidentifiedError("token_wrong")
    access = identify(read_game(backend, game_id), token)

    def decide(game: Game, now: float) -> Decision:
        current = identify(game, token)
        if current.joined_at is not None:
            return None
        noted = tuple(replace(each, joined_at=now) if each is current else each for each in game.accesses)
        return Change(replace(game, accesses=noted), "joined")

    return change_game(Call(backend, game_id, access.actor, backend.now()), decide), access
