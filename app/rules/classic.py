"""The classic game, as `classic.json` has it."""

import json
from importlib.resources import files

from app.rules.effects.effect import Effect
from app.rules.rank_rule import RankRule
from app.rules.special import Special

_DATA = json.loads(files("app.rules").joinpath("classic.json").read_bytes())

RANKS: dict[str, RankRule] = {
    rank: RankRule(**entry | {"abilities": tuple(entry["abilities"])}) for rank, entry in _DATA["ranks"].items()
}
DECK: tuple[str, ...] = tuple(_DATA["deck"])
SPECIALS: dict[str, Special] = {
    event: Special(entry["name"], effects=tuple(Effect(**each) for each in entry["effects"]))
    for event, entry in _DATA["specials"].items()
}
EVENTS: dict[int, str] = {int(number): event for number, event in _DATA["events"].items()}
