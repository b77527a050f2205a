"""A player's orders: its own squad's lines, and no other's."""

from app.models.game import Game
from app.rules.placement import Placement, team_of


def is_playing(game: Game, player: str) -> bool:
    """Neither gone nor moved, even if that counts only from the next round."""
    return any(each.id == player and each.tenure.until is None for each in game.team(team_of(player)).players)


def squad_of(game: Game, player: str) -> tuple[Placement, ...]:
    """In the first unpublished round, with the player's own line. Empty if it is not placed."""
    lines = game.sheet(team_of(player)).placements
    street = next((line.street for line in lines if line.player == player), None)
    return tuple(line for line in lines if line.street == street) if is_playing(game, player) else ()
