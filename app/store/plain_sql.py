"""The few statements of every write. SQLAlchemy's work on each takes several times as long as SQLite's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from sqlalchemy import Connection, text

_statement = cache(text)


def run(connection: Connection, sql: str, values: Mapping[str, object], *, lock: bool = False) -> Any:
    """`sql` is valid on both databases, with `:name` for values. The result has `fetchone` and `fetchall`."""
    if connection.dialect.name == "sqlite":
        driver: Any = connection.connection.driver_connection
        return driver.execute(sql, values)
    return connection.execute(_statement(f"{sql} FOR UPDATE" if lock else sql), values)
