"""The log as referees may read it: who, when, what and why, but no plan that is still secret."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from app.models.desk import Correction
from app.models.sheet import Move
from app.rules.placement import Placement
from app.services.core.backend import Backend
from app.store import log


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


LOG_LINE = TypeAdapter(LogLine)


def read_log(backend: Backend, game_id: str) -> list[LogLine]:
    """Newest first. Details that a line has no field for, such as saved placements, are not read."""
    with backend.database.reading() as connection:
        entries = log.entries(connection, game_id)
    return [
        LOG_LINE.validate_python(
            {**each.details, "at": each.at, "actor": each.actor, "action": each.action, "reason": each.reason}
        )
        for each in reversed(entries)
    ]
