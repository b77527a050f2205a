"""Values that the server makes or is told once, and keeps."""

from sqlalchemy import Connection, select
from sqlalchemy.dialects import postgresql, sqlite

from app.store.schema import SETTINGS


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(SETTINGS.c.value).where(SETTINGS.c.name == name))
    return value


def keep(connection: Connection, name: str, first_value: str) -> str:
    """The stored value; `first_value` is stored if there is none yet. Processes that race get the same."""
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    connection.execute(dialect.insert(SETTINGS).on_conflict_do_nothing(), {"name": name, "value": first_value})
    return get(connection, name) or first_value


def put(connection: Connection, name: str, value: str) -> None:
    keep(connection, name, value)
    connection.execute(SETTINGS.update().where(SETTINGS.c.name == name), {"value": value})
