"""The tables as SQLAlchemy Core sees them. The store writes plain statements: it needs no unit of work."""

from sqlalchemy import Table
from sqlmodel import SQLModel

from app.models import tables


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


SETTINGS = table_of(tables.ServerSetting)
GAMES = table_of(tables.GameRow)
GAME_BOARDS = table_of(tables.GameBoardRow)
ACCESSES = table_of(tables.AccessRow)
SHEETS = table_of(tables.SheetRow)
PUBLICATIONS = table_of(tables.PublicationRow)
LOG = table_of(tables.LogRow)
ORGANISERS = table_of(tables.OrganiserRow)
GUESSES = table_of(tables.GuessRow)
