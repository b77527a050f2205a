"""A player without a nickname is stored as "Player 3" in the language of whoever set the game up, and read in any."""

import re
from dataclasses import replace
from functools import lru_cache

from app.models.game import Game
from app.models.setup import Player, Setup, Team
from app.words.catalogue import LANGUAGES, N_, translations

_STAND_IN = N_("Player %(number)s")


def stand_in(number: int, language: str) -> str:
    return translations(language).gettext(_STAND_IN) % {"number": number}


@lru_cache(maxsize=4096)
def stand_in_number(name: str) -> int | None:
    """Told by the text, since the API and a change of team store such a name as a nickname."""
    digits = re.search(r"\b[1-9][0-9]{0,2}\b", name)
    return int(digits[0]) if digits and any(name == stand_in(int(digits[0]), each) for each in LANGUAGES) else None


def with_stand_ins_in(game: Game, language: str) -> Game:
    """For showing, never for storing."""
    setup = _setup_in(game.setup, language)
    return game if setup == game.setup else replace(game, setup=setup)


def _setup_in(setup: Setup, language: str) -> Setup:
    rehearsal = setup.rehearsal and replace(setup.rehearsal, setup=_setup_in(setup.rehearsal.setup, language))
    return replace(setup, teams=tuple(_team_in(team, language) for team in setup.teams), rehearsal=rehearsal)


def _team_in(team: Team, language: str) -> Team:
    return replace(team, players=_players_in(team.players, language))


@lru_cache(maxsize=1024)
def _players_in(players: tuple[Player, ...], language: str) -> tuple[Player, ...]:
    return tuple(_player_in(player, language) for player in players)


def _player_in(player: Player, language: str) -> Player:
    number = stand_in_number(player.name)
    return player if number is None else replace(player, name=stand_in(number, language), is_named=False)
