"""The log as referees may read it: who, when, what and why, but no plan that is still secret."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from app.models.desk import Correction
from app.models.sheet import Move
from app.rules.placement import Placement
from app.services.core.backend import Backend
from app.services.core.games import read_game
from app.store import log
from app.store.games import GameShelf


@dataclass(frozen=True, slots=True)
class LogLine:
    at: float
    actor: str
    action: str
    reason: str
    round: int | None = None
    team: str | None = None
    street: str | None = None
    card: str | None = None
    holder: str | None = None
    players: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    # Of a voided round, whose cards have been seen.
    discarded: tuple[Placement, ...] = ()
    correction: Correction | None = None
    late: bool = False
    text: str | None = None
    time: float | None = None
    rounds: int | None = None
    seconds: float | None = None
    # Of a save, once its round has been fought; and whether it was the team's last before that fight.
    placements: tuple[Placement, ...] | None = None
    was_sealed: bool = False
    # The kind of change that was accepted, refused, undone or redone.
    about: str | None = None
    postponed: bool = False
    # Everyone in a street, by a sighting or by a ruling.
    seen: tuple[str, ...] | None = None
    # Of a save: how many of the same captain's, just before it, the log no longer holds.
    left_out: int = 0


LOG_LINE = TypeAdapter(LogLine)


def read_log(backend: Backend, game_id: str) -> list[LogLine]:
    """Newest first. Details that a line has no field for are not read."""
    read_game(backend, game_id)
    with backend.database.reading() as connection:
        game, entries = backend.one(GameShelf).load(connection, game_id), log.entries(connection, game_id)
    fought, lines = set(range(1, game.next_unfought)), []
    outdated: set[tuple[int, str | None]] = set()
    for each in reversed(entries):
        fields = {**each.details, "at": each.at, "actor": each.actor, "action": each.action, "reason": each.reason}
        number, team = fields.get("round", 0), fields.get("team")
        if each.action == "placed" and number in fought:
            fields["was_sealed"] = (number, team) not in outdated
            outdated.add((number, team))
        else:
            fields.pop("placements", None)
        if each.action == "voided":
            # Plans for the round after it were discarded unseen.
            fought = set(range(1, number + 1))
            outdated = {key for key in outdated if key[0] != number}
        elif each.action == "reset":
            fought = set()
        lines.append(LOG_LINE.validate_python(fields))
    return lines
