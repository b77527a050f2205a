"""The SQL tables of the library of themes. A change here needs a migration under alembic/versions."""

from sqlalchemy import Double, Text
from sqlmodel import Field, SQLModel


class ThemeRow(SQLModel, table=True):
    __tablename__ = "theme"
    id: str = Field(primary_key=True)
    # The organiser's id, which is empty for the server's owner.
    owner: str = Field(index=True)
    changed_at: float = Field(sa_type=Double)
    # The theme's file, which has a format of its own.
    file: str = Field(sa_type=Text)


class ThemeUploadRow(SQLModel, table=True):
    """A picture that was chosen in the editor, until a theme that is saved takes its own copy."""

    __tablename__ = "theme_upload"
    owner: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    added_at: float = Field(sa_type=Double)
    picture: str = Field(sa_type=Text)
