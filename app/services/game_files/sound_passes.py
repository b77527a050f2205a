"""Whether a file's passes and calls for help can be those of its game."""

import re
from collections.abc import Iterator

from app.models.access import Role
from app.models.minting import ALPHABET, LENGTH
from app.services.core.passes import pass_holders
from app.services.game_files.references import is_player
from app.store.game_file import GameFile

_LONGEST_NAME = 300


def pass_findings(file: GameFile) -> Iterator[tuple[str, object]]:
    """A player with no pass is no fault: it gets one."""
    players, links = pass_holders(file.to_game()), file.accesses + file.passes
    for index, each in enumerate(file.passes):
        is_marshal = each.actor.role is Role.MARSHAL and re.fullmatch("[0-9]{1,2}", each.actor.seat)
        yield f"passes[{index}].actor", is_marshal or each.actor in players
        yield f"passes[{index}].token", re.fullmatch("[A-Za-z0-9_-]{24,100}", each.token)
        yield f"passes[{index}].code", re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", each.code)
    yield "passes", len({key for each in links for key in (each.actor, each.token, each.code)}) == 3 * len(links)
    for place, listed in (("accesses", file.accesses), ("passes", file.passes)):
        for index, each in enumerate(listed):
            yield f"{place}[{index}].name", len(each.name) <= _LONGEST_NAME and all(c >= " " for c in each.name)
    for index, call in enumerate(file.play.help_calls):
        yield f"play.help_calls[{index}]", all(map(is_player, (call.player, *call.mates)))
