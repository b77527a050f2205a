"""The append-only log of every game."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, select

from app.store import plain_sql
from app.store.schema import LOG

_BY_KEY = "SELECT 1 FROM log WHERE subject = :subject AND request_key = :key"
_APPEND = """
    INSERT INTO log (subject, at, actor, action, details, reason, request_key)
    VALUES (:subject, :at, :actor, :action, :details, :reason, :request_key)
"""


@dataclass(frozen=True, slots=True)
class Entry:
    at: float
    actor: str
    action: str
    details: Mapping[str, Any]
    reason: str = ""


def append(connection: Connection, subject: str, entry: Entry, request_key: str | None = None) -> None:
    row = {"subject": subject, "at": entry.at, "actor": entry.actor, "action": entry.action, "reason": entry.reason}
    plain_sql.run(connection, _APPEND, {**row, "details": to_json(entry.details).decode(), "request_key": request_key})


def has_request(connection: Connection, subject: str, request_key: str) -> bool:
    return plain_sql.run(connection, _BY_KEY, {"subject": subject, "key": request_key}).fetchone() is not None


def entries(connection: Connection, subject: str) -> list[Entry]:
    rows = connection.execute(select(LOG).where(LOG.c.subject == subject).order_by(LOG.c.id))
    return [Entry(row.at, row.actor, row.action, json.loads(row.details), row.reason) for row in rows]
