"""Who may organise games on this server."""

from app.services.access import is_same_secret
from app.services.backend import Backend


def organiser_with_key(backend: Backend, owners_key: str, key: str) -> str | None:
    """The organiser's id, which is empty for the server's owner; None if the key is nobody's."""
    return "" if is_same_secret(key, owners_key) else None
