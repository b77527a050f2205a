"""Keeps boards' drawings for as long as a game or a board of the library uses them."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, String, cast, exists, literal, select, text

from app.maps.drawing.keeping import MEMORY
from app.models.board_tables import DrawingRow, DrawingUseRow
from app.store.boards import BOARDS
from app.store.schema import GAME_BOARDS, GAMES, table_of

DRAWINGS = table_of(DrawingRow)
USES = table_of(DrawingUseRow)
PASSING_SECONDS = 24 * 3600
# A claim that is not renewed for this long was a process's that has died.
CLAIM_SECONDS = 6

_CLAIM = text("""
    INSERT INTO drawing (key, claimed_at) VALUES (:key, :now) ON CONFLICT (key) DO UPDATE SET claimed_at = :now
    WHERE drawing.content IS NULL AND drawing.claimed_at NOT BETWEEN :earliest AND :latest
""")
_SAVE = text("""
    INSERT INTO drawing (key, claimed_at, content) VALUES (:key, 0, :content)
    ON CONFLICT (key) DO UPDATE SET content = excluded.content
""")
_USE = "INSERT INTO drawing_use (subject, key, edition, since) VALUES (:subject, :key, :edition, :now) ON CONFLICT "
_USE_IN_PASSING = text(_USE + "DO NOTHING")
_USE_FOR_GOOD = text(_USE + "(subject, key) DO UPDATE SET edition = excluded.edition")


@dataclass(frozen=True)
class Undrawn:
    subject: str
    edition: str
    # Of a board of the library. None for a game.
    owner: str | None = None


def load(connection: Connection, key: str) -> bytes | None:
    content: bytes | None = connection.scalar(select(DRAWINGS.c.content).where(DRAWINGS.c.key == key))
    return content


def claim(connection: Connection, key: str, now: float) -> bool:
    """False if it is drawn already, or another process is at it."""
    values = {"key": key, "now": now, "earliest": now - CLAIM_SECONDS, "latest": now + CLAIM_SECONDS}
    return bool(connection.execute(_CLAIM, values).rowcount)


def renew_claim(connection: Connection, key: str, now: float) -> None:
    connection.execute(DRAWINGS.update().where(DRAWINGS.c.key == key).values(claimed_at=now))


def save(connection: Connection, key: str, content: bytes, subject: str, now: float) -> None:
    connection.execute(_SAVE, {"key": key, "content": content})
    connection.execute(_USE_IN_PASSING, {"subject": subject, "key": key, "edition": "", "now": now})


def undrawn(connection: Connection, version: str, edited_before: float) -> list[Undrawn]:
    """Games and playable boards whose board has changed since `settle`, or the drawing code has. Newest first."""

    def is_new(subject: ColumnElement[str], edition: ColumnElement[str]) -> ColumnElement[bool]:
        return ~exists().where(USES.c.subject == subject, USES.c.edition == edition)

    of_game, of_board = literal(version) + GAME_BOARDS.c.digest, literal(version) + cast(BOARDS.c.revision, String)
    games = select(GAMES.c.id, of_game).join_from(GAMES, GAME_BOARDS).where(is_new(GAMES.c.id, of_game))
    boards = select(BOARDS.c.id, of_board, BOARDS.c.owner).where(
        BOARDS.c.is_playable, BOARDS.c.changed_at <= edited_before, is_new(BOARDS.c.id, of_board)
    )
    queries = games.order_by(GAMES.c.created_at.desc()), boards.order_by(BOARDS.c.changed_at.desc())
    return [Undrawn(*row) for query in queries for row in connection.execute(query)]


def settle(connection: Connection, done: Undrawn, keys: Iterable[str], now: float) -> None:
    """A game's earlier drawings stay for a while: streets' new values show only from the next round."""
    own = USES.c.subject == done.subject
    earlier = list(connection.scalars(select(USES.c.key).where(own)))
    if done.owner is None:
        connection.execute(USES.update().where(own, USES.c.edition != "").values(edition="", since=now))
    else:
        connection.execute(USES.delete().where(own))
    for key in keys:
        connection.execute(_USE_FOR_GOOD, {"subject": done.subject, "key": key, "edition": done.edition, "now": now})
    _drop_unused(connection, DRAWINGS.c.key.in_(earlier))


def forget(connection: Connection, subject: str) -> None:
    keys = list(connection.scalars(select(USES.c.key).where(USES.c.subject == subject)))
    connection.execute(USES.delete().where(USES.c.subject == subject))
    _drop_unused(connection, DRAWINGS.c.key.in_(keys))


def prune(connection: Connection, now: float) -> None:
    has_expired = (USES.c.edition == "") & (USES.c.since < now - PASSING_SECONDS)
    is_orphan = USES.c.subject.not_in(select(GAMES.c.id)) & USES.c.subject.not_in(select(BOARDS.c.id))
    connection.execute(USES.delete().where(has_expired | (is_orphan & (USES.c.subject != ""))))
    _drop_unused(connection, DRAWINGS.c.content.is_not(None) | (DRAWINGS.c.claimed_at < now - PASSING_SECONDS))


def _drop_unused(connection: Connection, among: ColumnElement[bool]) -> None:
    is_unused = among & ~exists().where(USES.c.key == DRAWINGS.c.key)
    for key in connection.scalars(select(DRAWINGS.c.key).where(is_unused)):
        MEMORY.forget(key)
    connection.execute(DRAWINGS.delete().where(is_unused))
