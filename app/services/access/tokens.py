"""Tokens: making them, and finding whose one is."""

import hmac
import secrets
from dataclasses import replace

from app.models.access import PASS_HOLDERS, Access, Actor, Role, in_order
from app.models.game import Game
from app.models.minting import new_access as new_access
from app.models.minting import new_token as new_token
from app.refusals import NotFoundError, UnidentifiedError
from app.services.access import guess_throttle, typed_codes
from app.services.core.backend import Backend
from app.services.core.games import Call, Decision, change_game, read_game
from app.services.core.write_path import Change
from app.store import accesses, duels, server_settings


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
    matches = [access for access in game.links if is_same_secret(token, access.token)]
    if not matches:
        raise UnidentifiedError("token_wrong")
    return as_held_now(game, matches[0])


def as_held_now(game: Game, access: Access) -> Access:
    """The pass of a child who has changed team is that of its new number."""
    if access.actor.role is not Role.PLAYER or access.actor.seat not in game.play.transfers:
        return access
    return replace(access, actor=Actor(Role.PLAYER, game.current_id(access.actor.seat)))


def held_now(game: Game) -> list[Access]:
    return [as_held_now(game, access) for access in game.links]


def access_of(game: Game, actor: Actor) -> Access:
    for access in held_now(game):
        if access.actor == actor:
            return access
    raise NotFoundError("no_such_entry")


def with_link(game: Game, link: Access, instead_of: Access | None = None) -> Game:
    """A link that is replaced stays under the seat that it was stored with."""

    def changed(links: tuple[Access, ...]) -> tuple[Access, ...]:
        if instead_of is None:
            return in_order([*links, link])
        return tuple(replace(link, actor=each.actor) if each.token == instead_of.token else each for each in links)

    if link.actor.role in PASS_HOLDERS:
        return replace(game, passes=changed(game.passes))
    return replace(game, accesses=changed(game.accesses))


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
        return Change(with_link(game, replace(current, joined_at=now), current), "joined")

    return change_game(Call(backend, game_id, access.actor, backend.now()), decide), access
