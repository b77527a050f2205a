"""Changes parsed JSON in place. It adds no key, so a backup of an older version still opens in its own release."""

import json
from typing import Any

# The log's word for it.
ACTION = "names_removed"
# Typed text goes whole: a name in it may be declined, misspelt, or one that no roster has.
TYPED = frozenset({"note", "reason", "reply", "text"})
REMOVED = "…"
# Screens show it in their reader's language.
STAND_IN = "Player {number}"


def clear_setup(setup: dict[str, Any]) -> None:
    for player in (player for team in setup["teams"] for player in team["players"]):
        player["name"] = STAND_IN.format(number=player["id"].partition("/")[2])
        if "is_named" in player:
            player["is_named"] = False
    if real := setup.get("rehearsal"):
        clear_setup(real["setup"])
        clear_play(real["play"])


def clear_play(play: dict[str, Any]) -> None:
    """The state and the transfers are left alone: their keys are ids, and a street may be called "text"."""
    for part in play.values():
        if isinstance(part, list):
            clear_typed(part)
    for announcement in play.get("announcements", ()):
        if "is_withdrawn" in announcement:
            announcement["is_withdrawn"] = True


def clear_typed(value: object) -> None:
    """For a sheet, a line of the log, or any part of one."""
    if isinstance(value, list):
        for each in value:
            clear_typed(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            if key in TYPED and each and isinstance(each, str):
                value[key] = REMOVED
            else:
                clear_typed(each)


def clear_game_file(file: dict[str, Any]) -> None:
    clear_setup(file["setup"])
    clear_play(file["play"])
    clear_typed([file["sheets"], file["log"]])


def as_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
