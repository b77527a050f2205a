"""What readers of the log expect of its lines. They may name teams and streets that have since been removed."""

import json
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ValidationError

from app.models.desk import Correction
from app.models.sheet import Move
from app.rules.house_rules import Event
from app.rules.placement import Placement
from app.rules.ranks import is_card
from app.services.moving.references import is_player
from app.store.game_file import LogLine

# The actions whose details are used for more than showing them.
_NEEDED = {"placed": {"round", "team", "placements"}}


def _player(text: str) -> str:
    if not is_player(text):
        raise ValueError("not a player")
    return text


def _line(line: Placement) -> Placement:
    if not (is_player(line.player) and is_card(line.card) and is_player(line.hypnotises or line.player)):
        raise ValueError("not a placement")
    return line


def _move(move: Move) -> Move:
    _player(move.player)
    for line in filter(None, (move.before, move.after)):
        _line(line)
    return move


class _Details(BaseModel):
    """A key means the same in every action."""

    round: int = 0
    team: str | None = None
    street: str = ""
    card: str = ""
    holder: str = ""
    text: str = ""
    time: float = 0
    seconds: float = 0
    rounds: int = 0
    place: int = 0
    points: dict[str, int] = {}
    events: dict[int, Event] = {}
    players: list[Annotated[str, AfterValidator(_player)]] = []
    placements: list[Annotated[Placement, AfterValidator(_line)]] = []
    moves: list[Annotated[Move, AfterValidator(_move)]] = []
    correction: Correction | None = None


def is_readable(line: LogLine) -> bool:
    try:
        _Details.model_validate_json(json.dumps(line.details), strict=True)
    except ValidationError:
        return False
    return _NEEDED.get(line.action, set()) <= set(line.details)
