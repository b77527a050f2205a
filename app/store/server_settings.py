"""Values that the server makes once and keeps."""

from sqlalchemy import Connection, select

from app.store.schema import SETTINGS


def keep(connection: Connection, name: str, first_value: str) -> str:
    """The stored value; `first_value` is stored if there is none yet."""
    stored = connection.scalar(select(SETTINGS.c.value).where(SETTINGS.c.name == name))
    if stored is None:
        connection.execute(SETTINGS.insert(), {"name": name, "value": first_value})
    return stored or first_value
