"""What the screens of the library and the editor share."""

from app.web.http import paths

LIBRARY = f"{paths.ORGANISER}/boards"


def editor_path(board_id: str) -> str:
    return f"{LIBRARY}/{board_id}"
