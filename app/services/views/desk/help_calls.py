"""The calls for help that wait for a referee. Each shows one squad's street, even while that is a secret."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.game import Game
from app.models.help_call import HelpCall


@dataclass(frozen=True, slots=True)
class OpenCall:
    call: HelpCall
    # What the child is called now.
    player: str
    # Of the child and its mates.
    nicknames: Mapping[str, str]
    # Where it stood in the round before its last orders, as it may still be on its way back.
    street_before: str | None


def open_calls(game: Game) -> tuple[OpenCall, ...]:
    """Each child's latest, those that were taken back last."""
    latest = {game.current_id(each.player): each for each in game.play.help_calls if not each.answered_by}
    if not latest:
        return ()
    names = {player.id: player.name for team in game.teams for player in team.players}
    stood = {game.current_id(line.player): line.street for line in game.last.placements} if game.last else {}
    calls = (
        OpenCall(
            call,
            player,
            {each: names.get(each, "") for each in (player, *call.mates)},
            stood.get(player) if call.round == game.round else None,
        )
        for player, call in latest.items()
    )
    return tuple(sorted(calls, key=lambda each: (each.call.is_withdrawn, each.call.number)))
