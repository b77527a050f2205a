"""The SQL tables of the library of boards. A change here needs a migration under alembic/versions."""

from sqlalchemy import Double, LargeBinary, Text
from sqlmodel import Field, SQLModel


class BoardRow(SQLModel, table=True):
    __tablename__ = "board"
    id: str = Field(primary_key=True)
    # The organiser's id, which is empty for the server's administrator.
    owner: str = Field(index=True)
    name: str
    streets: int
    is_playable: bool
    changed_at: float = Field(sa_type=Double)
    # Grows with every change, whereas `step` goes back with an undo.
    revision: int
    step: int


class BoardStepRow(SQLModel, table=True):
    __tablename__ = "board_step"
    board_id: str = Field(primary_key=True, foreign_key="board.id", ondelete="CASCADE")
    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    layout: str = Field(sa_type=Text)


class BoardSceneryRow(SQLModel, table=True):
    """Apart from the steps, because it is large and no edit changes it."""

    __tablename__ = "board_scenery"
    board_id: str = Field(primary_key=True, foreign_key="board.id", ondelete="CASCADE")
    backdrop: str | None = Field(sa_type=Text)
    picture: bytes | None = Field(sa_type=LargeBinary)


class DrawingRow(SQLModel, table=True):
    """It can always be made again, so it has no version: other code draws under another key."""

    __tablename__ = "drawing"
    key: str = Field(primary_key=True)
    # When a process last said that it is at work on it.
    claimed_at: float = Field(sa_type=Double)
    content: bytes | None = Field(sa_type=LargeBinary)


class DrawingUseRow(SQLModel, table=True):
    """A drawing is kept for as long as it has one of these."""

    __tablename__ = "drawing_use"
    # A game's id or a library board's. Empty if it is neither's.
    subject: str = Field(primary_key=True)
    key: str = Field(primary_key=True, index=True)
    # The subject's board and the drawing code, as they were. Empty for a passing use, which expires.
    edition: str
    since: float = Field(sa_type=Double)
