"""Every child has one pass, however it came into the game."""

from dataclasses import replace

from app.models.access import Actor, Role, in_order
from app.models.game import Game
from app.models.minting import new_access


def pass_holders(game: Game) -> set[Actor]:
    """A child who has changed team goes on with the pass that it had."""
    moved = set(game.play.transfers.values())
    return {Actor(Role.PLAYER, each.id) for team in game.teams for each in team.players if each.id not in moved}


def with_passes(game: Game) -> Game:
    """A number that stays keeps its code, as printed."""
    wanted, present = pass_holders(game), {each.actor for each in game.passes if each.actor.role is Role.PLAYER}
    if wanted == present:
        return game
    kept = [each for each in game.passes if each.actor not in present - wanted]
    return replace(game, passes=in_order([*kept, *map(new_access, wanted - present)]))
