"""Edits to a board of the library. Each is saved at once, and can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from sqlalchemy import Connection

from app.maps.editing.edits import Edit, apply
from app.maps.editing.layout import Layout
from app.refusals import ConflictError
from app.services.core.backend import Backend
from app.store import boards
from app.store.boards import ListedBoard


@dataclass(frozen=True)
class OpenBoard:
    id: str
    revision: int
    layout: Layout
    can_undo: bool
    can_redo: bool


def open_board(backend: Backend, board_id: str, owner: str) -> OpenBoard:
    with backend.database.reading() as connection:
        board = boards.find(connection, board_id, owner)
        layout, steps = boards.layout_of(connection, board), boards.steps_of(connection, board)
    return OpenBoard(board.id, board.revision, layout, board.step - 1 in steps, board.step + 1 in steps)


def edit_board(
    backend: Backend, board_id: str, owner: str, revision: int, edit: Edit, more: Sequence[Edit] = ()
) -> str | None:
    """Gives the id of the street that the edit made, if any."""
    opened = open_board(backend, board_id, owner)
    if opened.revision != revision:
        raise ConflictError("board_changed")
    # Worked out before the write begins, for which games would have to wait.
    after = reduce(apply, (edit, *more), opened.layout)
    if after.model_dump() != opened.layout.model_dump():
        with backend.database.writing() as connection:
            boards.add_step(connection, _unchanged(connection, board_id, owner, revision), after, backend.now())
    known = {street.id for street in opened.layout.streets}
    return next((street.id for street in after.streets if street.id not in known), None)


def step_board(backend: Backend, board_id: str, owner: str, revision: int, steps: int) -> None:
    """-1 undoes the last edit, and 1 does it again."""
    with backend.database.writing() as connection:
        board = _unchanged(connection, board_id, owner, revision)
        layout = boards.layout_at(connection, board, board.step + steps)
        if layout is None:
            raise ConflictError("no_step_there")
        boards.move_to(connection, board, board.step + steps, layout, backend.now())


def _unchanged(connection: Connection, board_id: str, owner: str, revision: int) -> ListedBoard:
    board = boards.find(connection, board_id, owner, lock=True)
    if board.revision != revision:
        raise ConflictError("board_changed")
    return board
