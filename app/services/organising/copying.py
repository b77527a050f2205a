"""A game copied for next year."""

from dataclasses import replace

from app.models.game import Game
from app.rules.clock import Clock
from app.services.access.permissions import ORGANISERS, only
from app.services.core.games import Call, read_game
from app.services.organising.creation import add_game, opening_game
from app.services.organising.rehearsal import as_set_up, fit_to_start
from app.services.teams.assembling import StandIn
from app.services.teams.decks import deck_of, rank_counts, with_players


@only(ORGANISERS)
def copy_game(call: Call, name: str, stand_in: StandIn, *, keep_nicknames: bool) -> Game:
    """The same board, teams, decks and rules, with new links and no start time."""
    game = as_set_up(read_game(call.backend, call.game_id))
    teams = []
    for team in game.teams:
        players = team.players_in(1) or team.players[:1]
        are_named = keep_nicknames and any(player.is_named for player in players)
        names = [player.name if are_named else stand_in(number) for number, player in enumerate(players, 1)]
        first_day = replace(team, cards=deck_of(rank_counts(team.deck_in(1)), game.rules), is_bot=False)
        teams.append(with_players(first_day, names, are_named=are_named, rules=game.rules))
    whole = fit_to_start(game)
    setup = replace(whole, name=name, teams=tuple(teams), options=replace(whole.options, is_demo=False))
    clock = Clock(game.clock.round_seconds, game.clock.report_seconds)
    copy = opening_game(game.town, setup, clock, call.backend.now())
    return add_game(call.backend, replace(copy, owner=game.owner), call.request_key)
