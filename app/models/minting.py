"""New tokens and typed codes."""

import secrets

from app.models.access import Access, Actor

# No 0, O, 1, I or L, which are misread on paper. Eight of these are about 40 bits.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 8


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def new_access(actor: Actor, name: str = "") -> Access:
    return Access(actor, new_token(), new_code(), name=name)
