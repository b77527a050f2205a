"""A form sends every team, edited or not. Players' numbers are printed, so they change only if they must."""

from collections.abc import Sequence
from dataclasses import replace

from app.models.game import Game
from app.models.setup import Player, Team
from app.words.stand_ins import stand_in_number


def keeping_numbers(game: Game, typed: Sequence[Team]) -> list[Team]:
    """`typed` has its players numbered from 1. A team of unchanged size keeps its numbers and cards, line by line."""
    known = {team.id: team for team in game.teams}
    return [_kept(known[team.id], team) if team.id in known else team for team in typed]


def _kept(old: Team, typed: Team) -> Team:
    present = old.players_in(1)
    if len(present) != len(typed.players):
        return typed
    renamed = {player.id: _renamed(player, line) for player, line in zip(present, typed.players, strict=True)}
    return replace(typed, players=tuple(renamed.get(player.id, player) for player in old.players), cards=old.cards)


def _renamed(player: Player, line: Player) -> Player:
    if line.name == player.name or (stand_in_number(line.name) and stand_in_number(player.name)):
        return player
    return replace(player, name=line.name, is_named=line.is_named)
