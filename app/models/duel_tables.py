"""The duel's SQL tables. A change here needs a migration under alembic/versions."""

from sqlalchemy import Double, Text
from sqlmodel import Field, SQLModel


class DuelTableRow(SQLModel, table=True):
    __tablename__ = "duel_table"
    id: str = Field(primary_key=True)
    code: str = Field(unique=True)
    by_guest: bool
    revision: int
    # From this moment the table may be cleared away to make room for a new one.
    idle_at: float = Field(sa_type=Double)
    deck: str = Field(sa_type=Text)
    sitting: str = Field(sa_type=Text)


class DuelOptionsRow(SQLModel, table=True):
    """The only row. Opening a table locks it, so that two processes cannot both take the last place."""

    __tablename__ = "duel_options"
    id: int = Field(primary_key=True)
    options: str = Field(sa_type=Text)
