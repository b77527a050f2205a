"""What readers of the log expect of its lines. They may name teams and streets that have since been removed."""

import json
from dataclasses import asdict

from pydantic import BaseModel, ValidationError

from app.rules.placement import Placement
from app.rules.ranks import is_card
from app.services.game_files.references import is_player
from app.services.game_files.sizes import oversized
from app.services.views.desk.log import LOG_LINE
from app.store.game_file import LogLine
from app.store.saves_in_log import KEYS_ACTION, keys_line_name


class _Placed(BaseModel):
    """The emergency look reads these."""

    round: int
    team: str
    placements: list[Placement]


def is_readable(line: LogLine) -> bool:
    if line.action == KEYS_ACTION or (line.request_key or "").startswith(keys_line_name("")):
        is_named_well = line.action == KEYS_ACTION and line.request_key == keys_line_name(line.actor)
        if not is_named_well or not isinstance(line.details.get("keys"), str):
            return False
    whole = json.dumps(
        {**line.details, "at": line.at, "actor": line.actor, "action": line.action, "reason": line.reason}
    )
    try:
        shown = LOG_LINE.validate_json(whole, strict=True)
        saved = _Placed.model_validate_json(whole, strict=True).placements if line.action == "placed" else []
    except ValidationError:
        return False
    moved = (each for move in shown.moves for each in (move.before, move.after) if each)
    placements = [*saved, *(shown.placements or ()), *shown.discarded, *moved]
    players = [*shown.players, *(shown.seen or ()), *(move.player for move in shown.moves)]
    players += (player for each in placements for player in (each.player, each.hypnotises) if player is not None)
    are_named_well = all(map(is_player, players)) and all(is_card(each.card, None) for each in placements)
    return are_named_well and "\0" not in line.actor + line.action and oversized(asdict(shown)) is None
