"""Loads and saves the library's boards. Every way in is `find` or `listed`, which know the owner."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from app.maps.board_file import Backdrop
from app.maps.editing.layout import Layout, Workpiece
from app.models.board_tables import BoardRow, BoardSceneryRow, BoardStepRow
from app.refusals import NotFoundError
from app.store.documents import Stored
from app.store.schema import table_of
from app.upgrades import BOARD

BOARDS = table_of(BoardRow)
STEPS = table_of(BoardStepRow)
SCENERY = table_of(BoardSceneryRow)
STEPS_KEPT = 100

_LAYOUT = Stored(BOARD, "layout", Layout)
_BACKDROP = Stored(BOARD, "backdrop", Backdrop)


@dataclass(frozen=True)
class ListedBoard:
    id: str
    owner: str
    name: str
    streets: int
    is_playable: bool
    changed_at: float
    revision: int
    step: int


def listed(connection: Connection, owner: str) -> list[ListedBoard]:
    query = select(BOARDS).where(BOARDS.c.owner == owner).order_by(BOARDS.c.changed_at.desc(), BOARDS.c.id)
    return [ListedBoard(**row) for row in connection.execute(query).mappings()]


def find(connection: Connection, board_id: str, owner: str, *, lock: bool = False) -> ListedBoard:
    query = select(BOARDS).where(BOARDS.c.id == board_id, BOARDS.c.owner == owner)
    # PostgreSQL cannot even compare a text with a NUL in it.
    row = board_id.isprintable() and connection.execute(query.with_for_update() if lock else query).mappings().first()
    if not row:
        raise NotFoundError("unknown_board")
    return ListedBoard(**row)


def layout_at(connection: Connection, board: ListedBoard, step: int) -> Layout | None:
    stored = connection.scalar(select(STEPS.c.layout).where(STEPS.c.board_id == board.id, STEPS.c.number == step))
    return None if stored is None else _LAYOUT.load(stored)


def layout_of(connection: Connection, board: ListedBoard) -> Layout:
    layout = layout_at(connection, board, board.step)
    if layout is None:
        raise NotFoundError("unknown_board")
    return layout


def steps_of(connection: Connection, board: ListedBoard) -> set[int]:
    return set(connection.scalars(select(STEPS.c.number).where(STEPS.c.board_id == board.id)))


def backdrop_of(connection: Connection, board: ListedBoard) -> Backdrop | None:
    stored = connection.scalar(select(SCENERY.c.backdrop).where(SCENERY.c.board_id == board.id))
    return None if stored is None else _BACKDROP.load(stored)


def picture_of(connection: Connection, board: ListedBoard) -> bytes | None:
    picture: bytes | None = connection.scalar(select(SCENERY.c.picture).where(SCENERY.c.board_id == board.id))
    return picture


def add(connection: Connection, board_id: str, owner: str, piece: Workpiece, now: float) -> None:
    row = {"id": board_id, "owner": owner, "revision": 0, "step": 0, **_summary(piece.layout, now)}
    backdrop = _BACKDROP.dump(piece.backdrop) if piece.backdrop else None
    connection.execute(BOARDS.insert(), row)
    connection.execute(STEPS.insert(), {"board_id": board_id, "number": 0, "layout": _LAYOUT.dump(piece.layout)})
    connection.execute(SCENERY.insert(), {"board_id": board_id, "backdrop": backdrop, "picture": piece.picture})


def add_step(connection: Connection, board: ListedBoard, layout: Layout, now: float) -> None:
    """What had been undone can no longer be redone, and the oldest step may be forgotten."""
    step = board.step + 1
    forgotten = (STEPS.c.number >= step) | (STEPS.c.number < step - STEPS_KEPT)
    connection.execute(STEPS.delete().where(STEPS.c.board_id == board.id, forgotten))
    connection.execute(STEPS.insert(), {"board_id": board.id, "number": step, "layout": _LAYOUT.dump(layout)})
    move_to(connection, board, step, layout, now)


def move_to(connection: Connection, board: ListedBoard, step: int, layout: Layout, now: float) -> None:
    changes = {"revision": board.revision + 1, "step": step, **_summary(layout, now)}
    connection.execute(BOARDS.update().where(BOARDS.c.id == board.id), changes)


def remove(connection: Connection, board: ListedBoard) -> None:
    connection.execute(BOARDS.delete().where(BOARDS.c.id == board.id))


def _summary(layout: Layout, now: float) -> dict[str, object]:
    return {"name": layout.name, "streets": len(layout.in_play), "is_playable": layout.is_playable, "changed_at": now}
