"""An organiser's boards. A game takes a copy of one, so nothing here can change a game."""

import hashlib
import secrets
from dataclasses import replace

from app.maps.board_file import Backdrop, BoardFile
from app.maps.editing.layout import Layout, Workpiece
from app.maps.importing.names import unused_name
from app.refusals import NotFoundError, TooManyError
from app.services.core.backend import Backend
from app.store import boards, drawings
from app.store.boards import ListedBoard

MAX_BOARDS = 100


def list_boards(backend: Backend, owner: str = "") -> list[ListedBoard]:
    """Those that can be played, the latest first."""
    with backend.database.reading() as connection:
        return [board for board in boards.listed(connection, owner) if board.is_playable]


def load_board(backend: Backend, board_id: str, owner: str = "") -> BoardFile:
    with backend.database.reading() as connection:
        board = boards.find(connection, board_id, owner)
        layout, backdrop = boards.layout_of(connection, board), boards.backdrop_of(connection, board)
    return layout.as_board(backdrop)


def list_layouts(backend: Backend, owner: str) -> list[tuple[ListedBoard, Layout]]:
    """The unfinished ones too."""
    with backend.database.reading() as connection:
        return [(board, boards.layout_of(connection, board)) for board in boards.listed(connection, owner)]


def load_workpiece(backend: Backend, board_id: str, owner: str) -> Workpiece:
    with backend.database.reading() as connection:
        board = boards.find(connection, board_id, owner)
        return Workpiece(
            boards.layout_of(connection, board),
            boards.backdrop_of(connection, board),
            boards.picture_of(connection, board),
        )


def load_backdrop(backend: Backend, board_id: str, owner: str) -> Backdrop | None:
    with backend.database.reading() as connection:
        return boards.backdrop_of(connection, boards.find(connection, board_id, owner))


def load_picture(backend: Backend, board_id: str, owner: str) -> bytes:
    with backend.database.reading() as connection:
        picture = boards.picture_of(connection, boards.find(connection, board_id, owner))
    if picture is None:
        raise NotFoundError("no_such_page")
    return picture


def add_board(backend: Backend, piece: Workpiece, owner: str, request_key: str | None = None) -> str:
    """A request that is repeated with the same key adds one board."""
    board_id = hashlib.sha256(f"{owner}/{request_key or secrets.token_hex()}".encode()).hexdigest()[:16]
    with backend.database.writing() as connection:
        known = [board.id for board in boards.listed(connection, owner)]
        if board_id not in known:
            if len(known) >= MAX_BOARDS:
                raise TooManyError("library_full", limit=MAX_BOARDS)
            boards.add(connection, board_id, owner, piece, backend.now())
    return board_id


def copy_board(backend: Backend, board_id: str, owner: str, request_key: str | None = None) -> str:
    piece = load_workpiece(backend, board_id, owner)
    with backend.database.reading() as connection:
        name = unused_name(piece.layout.name, (board.name for board in boards.listed(connection, owner)))
    return add_board(backend, replace(piece, layout=piece.layout.changed(name=name)), owner, request_key)


def delete_board(backend: Backend, board_id: str, owner: str) -> None:
    with backend.database.writing() as connection:
        boards.remove(connection, boards.find(connection, board_id, owner, lock=True))
        drawings.forget(connection, board_id)
