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
