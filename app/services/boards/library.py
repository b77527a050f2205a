"""An organiser's boards. A game takes a copy of one, so nothing here can change a game."""

import secrets

from app.maps.board_file import BoardFile
from app.maps.editing.layout import Layout, Workpiece
from app.refusals import NotFoundError, TooManyError
from app.services.backend import Backend
from app.store import boards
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


def load_picture(backend: Backend, board_id: str, owner: str) -> bytes:
    with backend.database.reading() as connection:
        picture = boards.picture_of(connection, boards.find(connection, board_id, owner))
    if picture is None:
        raise NotFoundError("no_such_page")
    return picture


def add_board(backend: Backend, piece: Workpiece, owner: str) -> str:
    board_id = secrets.token_hex(8)
    with backend.database.writing() as connection:
        if len(boards.listed(connection, owner)) >= MAX_BOARDS:
            raise TooManyError("library_full", limit=MAX_BOARDS)
        boards.add(connection, board_id, owner, piece, backend.now())
    return board_id


def delete_board(backend: Backend, board_id: str, owner: str) -> None:
    with backend.database.writing() as connection:
        boards.remove(connection, boards.find(connection, board_id, owner, lock=True))
