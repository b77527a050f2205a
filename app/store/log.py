"""The log of every game. Only `rehearsal_log`, `saves_in_log`, `nameless` and a long duel change its old lines."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, LargeBinary, cast, func, select

from app.store import plain_sql, saves_in_log
from app.store.schema import LOG

# What a line takes in a game's file besides its values.
_FRAME_BYTES = 100
_BY_KEY = """
    SELECT request_key, CASE WHEN request_key = :keys_line THEN details END FROM log
    WHERE subject = :subject AND request_key IN (:key, :keys_line)
"""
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
    keys_line = saves_in_log.keys_line_name(request_key.partition(":")[0])
    rows = plain_sql.run(connection, _BY_KEY, {"subject": subject, "key": request_key, "keys_line": keys_line})
    return any(key == request_key or saves_in_log.is_remembered(keys, request_key) for key, keys in rows.fetchall())


def weight(connection: Connection, subject: str, senders: str, actions: Collection[str]) -> int:
    """The bytes of these actions' lines, by the actor `senders` and by those under it, as in `player/red`."""
    text = LOG.c.actor + LOG.c.action + LOG.c.details + LOG.c.reason + func.coalesce(LOG.c.request_key, "")
    size = func.length(cast(text, LargeBinary)) if connection.dialect.name == "sqlite" else func.octet_length(text)
    are_theirs = func.substr(LOG.c.actor + "/", 1, len(senders) + 1) == f"{senders}/"
    query = select(func.sum(size + _FRAME_BYTES)).where(LOG.c.subject == subject, LOG.c.action.in_(actions), are_theirs)
    return connection.scalar(query) or 0


def entries(connection: Connection, subject: str) -> list[Entry]:
    query = select(LOG).where(LOG.c.subject == subject, LOG.c.action != saves_in_log.KEYS_ACTION)
    rows = connection.execute(query.order_by(LOG.c.id))
    return [Entry(row.at, row.actor, row.action, json.loads(row.details), row.reason) for row in rows]
