"""Who may organise games on this server: its owner, and those to whom the owner has given keys."""

import logging

from app.reading import ShortName
from app.refusals import ConflictError, NotFoundError
from app.services.access.tokens import is_same_secret, new_id, new_token
from app.services.core.backend import Backend
from app.services.core.input_shapes import Input
from app.store import organisers
from app.store.organisers import KeyHolder

logger = logging.getLogger(__name__)

OWNER = ""


class NewOrganiser(Input):
    name: ShortName


def organiser_with_key(backend: Backend, owners_key: str, key: str) -> str | None:
    """The organiser's id, which is empty for the server's administrator; None if the key is nobody's."""
    if is_same_secret(key, owners_key):
        return OWNER
    with backend.database.reading() as connection:
        return organisers.with_key(connection, key)


def list_organisers(backend: Backend) -> list[KeyHolder]:
    with backend.database.reading() as connection:
        return organisers.listed(connection)


def add_organiser(backend: Backend, request: NewOrganiser) -> KeyHolder:
    organiser_id, key = new_id(), new_token()
    with backend.database.writing() as connection:
        backend.database.lock(connection, "organisers")
        if any(each.name.casefold() == request.name.casefold() for each in organisers.listed(connection)):
            raise ConflictError("organiser_twice", name=request.name)
        organisers.add(connection, organiser_id, request.name, key)
    logger.info("organiser %s: added", organiser_id)
    return KeyHolder(organiser_id, request.name, key, games=0)


def change_key(backend: Backend, organiser_id: str, *, withdraw: bool) -> None:
    """Withdraws the key, or gives a new one to somebody who has none. Their games go on either way."""
    with backend.database.writing() as connection:
        backend.database.lock(connection, "organisers")
        holder = next((each for each in organisers.listed(connection) if each.id == organiser_id), None)
        if holder is None:
            raise NotFoundError("unknown_organiser")
        organisers.set_key(connection, organiser_id, None if withdraw else holder.key or new_token())
    logger.info("organiser %s: key %s", organiser_id, "withdrawn" if withdraw else "given")
