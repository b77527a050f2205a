"""What the screens of the library and the editor share."""

from fastapi import Request

from app.web import paths

LIBRARY = f"{paths.ORGANISER}/boards"


def editor_path(board_id: str) -> str:
    return f"{LIBRARY}/{board_id}"


def request_key(request: Request) -> str:
    """The same for both halves of a double tap."""
    return request.headers.get("idempotency-key", "")[:100]
