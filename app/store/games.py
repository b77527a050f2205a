"""Loads and saves street games."""

import hashlib
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select

from app.maps.board_file import BoardFile
from app.models.game import Game
from app.models.play import Play, Publication
from app.models.setup import Setup
from app.models.sheet import Sheet
from app.refusals import NotFoundError
from app.store import accesses, backup_queue, plain_sql, rehearsal_log
from app.store.database import Database
from app.store.documents import Stored
from app.store.recent import Recent
from app.store.schema import GAME_BOARDS, GAMES, LOG, PUBLICATIONS, SHEETS
from app.upgrades import BOARD, GAME

STORED_SETUP = Stored(GAME, "setup", Setup)
STORED_PLAY = Stored(GAME, "play", Play)
STORED_SHEET = Stored(GAME, "sheet", Sheet)
STORED_PUBLICATION = Stored(GAME, "publication", Publication)
STORED_BOARD = Stored(BOARD, "board_file", BoardFile)
# Released names, which know nothing of versions.
SETUP, PLAY = STORED_SETUP.adapter, STORED_PLAY.adapter
SHEET, PUBLICATION = STORED_SHEET.adapter, STORED_PUBLICATION.adapter

_REVISION = "SELECT revision FROM game WHERE id = :id"
_ADD_PUBLICATION = "INSERT INTO publication (game_id, round, publication) VALUES (:game, :round, :text)"
_SAVE_SHEET = """
    INSERT INTO sheet (game_id, round, team, sheet) VALUES (:game, :round, :team, :sheet)
    ON CONFLICT (game_id, round, team) DO UPDATE SET sheet = excluded.sheet
"""


class GameShelf:
    """Keeps recent games in memory, but trusts one only while the database has the same revision."""

    def __init__(self) -> None:
        self._games: Recent[Game] = Recent(1000)
        # Games share an equal board, which goes with the last of them.
        self._towns: WeakValueDictionary[str, BoardFile] = WeakValueDictionary()

    def load(self, connection: Connection, subject: str, *, lock: bool = False) -> Game:
        row = subject.isprintable() and plain_sql.run(connection, _REVISION, {"id": subject}, lock=lock).fetchone()
        if not row:
            self._games.forget(subject)
            raise NotFoundError("unknown_game")
        game = self._games.get(subject)
        if game is None or game.revision != row[0]:
            game = self._gather(connection, subject)
            self.remember(game)
        return game

    def peek(self, database: Database, subject: str) -> Game | None:
        """The remembered game, if a quick look shows that it is still the stored one."""
        game = self._games.get(subject)
        is_current = game and database.peek(_REVISION, {"id": subject}) == game.revision
        return game if is_current else None

    def remember(self, value: Game) -> None:
        self._games.put(value.id, value)

    def add(self, connection: Connection, game: Game) -> None:
        documents = {"setup": STORED_SETUP.dump(game.setup), "play": STORED_PLAY.dump(game.play)}
        row = {"id": game.id, "created_at": game.created_at, "revision": game.revision, "due_at": game.due_at}
        connection.execute(
            GAMES.insert(), row | documents | {"owner": game.owner} | backup_queue.due_at_revision(game.revision)
        )
        self._save_town(connection, game)
        accesses.save(connection, game.id, game.links)

    def remove(self, connection: Connection, game_id: str) -> None:
        connection.execute(LOG.delete().where(LOG.c.subject == game_id))
        connection.execute(GAMES.delete().where(GAMES.c.id == game_id))
        self._games.forget(game_id)

    def save(self, connection: Connection, before: Game, after: Game) -> Game:
        """Writes what differs, and returns the game as a fresh load would give it."""
        values: dict[str, object] = {"revision": before.revision + 1, "due_at": after.due_at}
        if after.setup is not before.setup:
            values["setup"] = STORED_SETUP.dump(after.setup)
        if after.play is not before.play:
            values["play"] = STORED_PLAY.dump(after.play)
        if _needs_backup(before, after):
            values |= backup_queue.due_at_revision(before.revision + 1)
        columns = ", ".join(f"{column} = :{column}" for column in values)
        plain_sql.run(connection, f"UPDATE game SET {columns} WHERE id = :id", values | {"id": after.id})
        if after.town is not before.town:
            self._save_town(connection, after)
        if after.accesses is not before.accesses or after.passes is not before.passes:
            accesses.save_changes(connection, after.id, before.links, after.links)
        if after.play.run != before.play.run:
            for table in (SHEETS, PUBLICATIONS):
                connection.execute(table.delete().where(table.c.game_id == after.id))
            if before.setup.rehearsal:
                rehearsal_log.forget_rehearsal(connection, after.id)
            return self._gather(connection, after.id)
        _save_sheets(connection, before, after)
        if after.round < before.round:
            taken_back = (PUBLICATIONS.c.game_id == after.id) & (PUBLICATIONS.c.round >= after.round)
            connection.execute(PUBLICATIONS.delete().where(taken_back))
            return self._gather(connection, after.id)
        if after.last and after.last is not before.last:
            text = STORED_PUBLICATION.dump(after.last)
            plain_sql.run(
                connection, _ADD_PUBLICATION, {"game": after.id, "round": after.last.result.round, "text": text}
            )
        sheets = {key: sheet for key, sheet in after.sheets.items() if key[0] >= after.round}
        return replace(after, revision=before.revision + 1, sheets=sheets)

    def _gather(self, connection: Connection, game_id: str) -> Game:
        row = connection.execute(select(GAMES).where(GAMES.c.id == game_id)).one()
        play = STORED_PLAY.load(row.play)
        unpublished = select(SHEETS).where(SHEETS.c.game_id == game_id, SHEETS.c.round >= play.state.round)
        return Game(
            id=game_id,
            created_at=row.created_at,
            owner=row.owner,
            town=self._load_town(connection, game_id),
            setup=STORED_SETUP.load(row.setup),
            play=play,
            accesses=accesses.load(connection, game_id),
            passes=accesses.load_passes(connection, game_id),
            revision=row.revision,
            sheets={(each.round, each.team): STORED_SHEET.load(each.sheet) for each in connection.execute(unpublished)},
            last=next(iter(publications(connection, game_id, since=play.state.round - 1)), None),
        )

    def _load_town(self, connection: Connection, game_id: str) -> BoardFile:
        own = GAME_BOARDS.c.game_id == game_id
        digest = connection.execute(select(GAME_BOARDS.c.digest).where(own)).scalar_one()
        town = self._towns.get(digest)
        if town is None:
            town = STORED_BOARD.load(connection.execute(select(GAME_BOARDS.c.board).where(own)).scalar_one())
            self._towns[digest] = town
        return town

    def _save_town(self, connection: Connection, game: Game) -> None:
        text = STORED_BOARD.dump(game.town, exclude_none=True)
        row = {"game_id": game.id, "digest": hashlib.sha256(text.encode()).hexdigest(), "board": text}
        connection.execute(GAME_BOARDS.delete().where(GAME_BOARDS.c.game_id == game.id))
        connection.execute(GAME_BOARDS.insert(), row)


def _needs_backup(before: Game, after: Game) -> bool:
    """A publication or its undoing does; so do a start, a corrected score and a change of teams, board or links."""
    return (
        after.state is not before.state
        or after.clock.starts_at != before.clock.starts_at
        or after.setup is not before.setup
        or after.town is not before.town
        or after.accesses is not before.accesses
        or (after.passes is not before.passes and _secrets(after) != _secrets(before))
    )


def _secrets(game: Game) -> set[tuple[str, str]]:
    """That a child has joined is not worth a backup."""
    return {(each.token, each.name) for each in game.passes}


def _save_sheets(connection: Connection, before: Game, after: Game) -> None:
    for (number, team), sheet in after.sheets.items():
        if sheet is not before.sheets.get((number, team)):
            row = {"game": after.id, "round": number, "team": team, "sheet": STORED_SHEET.dump(sheet)}
            plain_sql.run(connection, _SAVE_SHEET, row)


def publications(connection: Connection, game_id: str, since: int = 1) -> list[Publication]:
    query = select(PUBLICATIONS.c.publication).where(PUBLICATIONS.c.game_id == game_id, PUBLICATIONS.c.round >= since)
    return [STORED_PUBLICATION.load(text) for text in connection.scalars(query.order_by(PUBLICATIONS.c.round))]


def sheets_of(connection: Connection, game_id: str, round_number: int) -> dict[str, Sheet]:
    query = select(SHEETS).where(SHEETS.c.game_id == game_id, SHEETS.c.round == round_number)
    return {row.team: STORED_SHEET.load(row.sheet) for row in connection.execute(query)}


def newest_first(connection: Connection, owner: str | None) -> list[tuple[str, Setup, Play]]:
    """With no owner, everybody's."""
    query = select(GAMES).order_by(GAMES.c.created_at.desc())
    rows = connection.execute(query if owner is None else query.where(GAMES.c.owner == owner))
    return [(row.id, STORED_SETUP.load(row.setup), STORED_PLAY.load(row.play)) for row in rows]


def due(connection: Connection, now: float) -> list[tuple[str, int]]:
    """The id and revision of each game in which the timekeeper has work."""
    query = select(GAMES.c.id, GAMES.c.revision).where(GAMES.c.due_at <= now).order_by(GAMES.c.due_at)
    return [(row.id, row.revision) for row in connection.execute(query)]
