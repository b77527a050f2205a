"""A whole game as one versioned file: what is exported, imported and kept as a backup."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from app.maps.board_file import BoardFile
from app.models.access import Access
from app.models.game import Game
from app.models.play import Play, Publication
from app.models.setup import Setup
from app.models.sheet import Sheet
from app.store import games
from app.store.games import STORED_PUBLICATION, STORED_SHEET, GameShelf
from app.store.schema import LOG, PUBLICATIONS, SHEETS
from app.upgrades import GAME

KIND: Literal["street-capture-game"] = "street-capture-game"
FORMAT = GAME.version


@dataclass(frozen=True, slots=True)
class RoundSheet:
    round: int
    team: str
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class LogLine:
    at: float
    actor: str
    action: str
    details: dict[str, Any]
    reason: str
    # Travels too, so that a phone's resend still has one effect on the other machine.
    request_key: str | None


@dataclass(frozen=True, slots=True)
class GameFile:
    kind: Literal["street-capture-game"]
    format: int
    exported_at: float
    id: str
    created_at: float
    setup: Setup
    play: Play
    accesses: tuple[Access, ...]
    sheets: tuple[RoundSheet, ...]
    publications: tuple[Publication, ...]
    log: tuple[LogLine, ...]
    board: BoardFile
    passes: tuple[Access, ...] = ()

    def to_bytes(self) -> bytes:
        return GAME_FILE.dump_json(self)

    def to_game(self, owner: str = "", revision: int = 0) -> Game:
        return Game(
            id=self.id,
            created_at=self.created_at,
            town=self.board,
            setup=self.setup,
            play=self.play,
            accesses=self.accesses,
            owner=owner,
            revision=revision,
            sheets={(each.round, each.team): each.sheet for each in self.sheets if each.round >= self.play.state.round},
            last=self.publications[-1] if self.publications else None,
            passes=self.passes,
        )


GAME_FILE = TypeAdapter(GameFile)


def gather(connection: Connection, game: Game, now: float) -> GameFile:
    """`game` must have been loaded in this same transaction."""
    sheets = connection.execute(select(SHEETS).where(SHEETS.c.game_id == game.id)).all()
    log = connection.execute(select(LOG).where(LOG.c.subject == game.id).order_by(LOG.c.id)).all()
    return GameFile(
        kind=KIND,
        format=FORMAT,
        exported_at=now,
        id=game.id,
        created_at=game.created_at,
        setup=game.setup,
        play=game.play,
        accesses=tuple(sorted(game.accesses, key=lambda access: str(access.actor))),
        sheets=tuple(
            RoundSheet(row.round, row.team, STORED_SHEET.load(row.sheet))
            for row in sorted(sheets, key=lambda row: (row.round, row.team))
        ),
        publications=tuple(games.publications(connection, game.id)),
        log=tuple(
            LogLine(row.at, row.actor, row.action, json.loads(row.details), row.reason, row.request_key) for row in log
        ),
        board=game.town,
        passes=game.passes,
    )


def add(connection: Connection, shelf: GameShelf, file: GameFile, owner: str, revision: int) -> None:
    shelf.add(connection, file.to_game(owner, revision))
    own = {"game_id": file.id}
    sheets = [
        {**own, "round": each.round, "team": each.team, "sheet": STORED_SHEET.dump(each.sheet)} for each in file.sheets
    ]
    publications = [
        {**own, "round": each.result.round, "publication": STORED_PUBLICATION.dump(each)} for each in file.publications
    ]
    log = [
        {
            "subject": file.id,
            "at": line.at,
            "actor": line.actor,
            "action": line.action,
            "details": json.dumps(line.details, ensure_ascii=False, separators=(",", ":")),
            # SQLite may have taken a NUL, which PostgreSQL would not.
            "reason": line.reason.replace("\0", " "),
            "request_key": line.request_key,
        }
        for line in file.log
    ]
    for table, rows in ((SHEETS, sheets), (PUBLICATIONS, publications), (LOG, log)):
        if rows:
            connection.execute(table.insert(), rows)
