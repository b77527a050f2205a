"""The SQL tables. A change here needs a migration under alembic/versions."""

from sqlalchemy import BigInteger, Column, Double, Integer, Text, UniqueConstraint
from sqlmodel import Field, SQLModel


class ServerSetting(SQLModel, table=True):
    __tablename__ = "server_setting"
    name: str = Field(primary_key=True)
    value: str


class GameRow(SQLModel, table=True):
    __tablename__ = "game"
    id: str = Field(primary_key=True)
    owner: str = Field(index=True)
    created_at: float = Field(sa_type=Double)
    # Grows with every write, so that a cached game can be checked with one small read.
    revision: int = Field(sa_type=BigInteger)
    # When the timekeeper next has work here.
    due_at: float | None = Field(sa_type=Double, index=True)
    # The revision that the backup, and its copy in the second folder, have yet to reach.
    backup_due: int | None = Field(sa_type=BigInteger, index=True)
    copy_due: int | None = Field(sa_type=BigInteger, index=True)
    setup: str = Field(sa_type=Text)
    play: str = Field(sa_type=Text)


class GameBoardRow(SQLModel, table=True):
    """A game's own copy of its board, apart from the game because it is large and seldom changes."""

    __tablename__ = "game_board"
    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    digest: str
    board: str = Field(sa_type=Text)


class AccessRow(SQLModel, table=True):
    __tablename__ = "access"
    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    role: str = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    # Kept readable, since the organiser must be able to show a link again.
    token: str
    # Tokens are looked up by their hash, so the time of a look-up says nothing about them.
    token_digest: str = Field(unique=True)
    code: str
    code_digest: str = Field(unique=True)
    joined_at: float | None = Field(sa_type=Double)
    name: str = Field(default="", sa_column_kwargs={"server_default": ""})


class SheetRow(SQLModel, table=True):
    __tablename__ = "sheet"
    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    round: int = Field(primary_key=True)
    team: str = Field(primary_key=True)
    sheet: str = Field(sa_type=Text)


class PublicationRow(SQLModel, table=True):
    __tablename__ = "publication"
    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    round: int = Field(primary_key=True)
    publication: str = Field(sa_type=Text)


class LogRow(SQLModel, table=True):
    """Append-only: who did what, when and why. `subject` is the id of a game of any kind."""

    __tablename__ = "log"
    __table_args__ = (UniqueConstraint("subject", "request_key"),)
    id: int | None = Field(sa_column=Column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True))
    subject: str
    at: float = Field(sa_type=Double)
    actor: str
    action: str
    details: str = Field(sa_type=Text)
    reason: str
    request_key: str | None


class OrganiserRow(SQLModel, table=True):
    __tablename__ = "organiser"
    id: str = Field(primary_key=True)
    name: str
    # Kept and looked up like a token. Null once it is withdrawn.
    key: str | None
    key_digest: str | None = Field(unique=True)


class GuessRow(SQLModel, table=True):
    """A wrong code, and where it came from. It is forgotten once it no longer counts."""

    __tablename__ = "guess"
    id: int | None = Field(default=None, primary_key=True)
    network: str = Field(index=True)
    at: float = Field(sa_type=Double)
