"""Teams as they are set up: what they are called, how they look, and who is in them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import get_args

from app.models.setup import Colour, Symbol, Team
from app.reading import SHORT_NAME_LENGTH
from app.refusals import InvalidError
from app.rules.house_rules import CLASSIC, Rules
from app.services.teams.decks import with_players

COLOURS: tuple[Colour, ...] = get_args(Colour)
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
MIN_TEAMS, MAX_TEAMS = 2, len(COLOURS)
MAX_PLAYERS = 20
USUAL_TEAMS, USUAL_PLAYERS = 4, 8

# What a player without a nickname is called, by number.
StandIn = Callable[[int], str]


def free_colour(taken: Iterable[str | None], wish: str | None = None) -> Colour:
    used = set(taken)
    free = [colour for colour in COLOURS if colour not in used]
    return next((colour for colour in free if colour == wish), free[0])


def free_symbol(taken: Iterable[str | None], colour: Colour) -> Symbol:
    """The colour's usual one, if no other team has it."""
    used = set(taken)
    return next(symbol for symbol in (SYMBOLS[COLOURS.index(colour)], *SYMBOLS) if symbol not in used)


def free_id(taken: Iterable[str], colour: Colour) -> str:
    used = {team_id.casefold() for team_id in taken}
    return next(each for number in count(1) if (each := colour if number == 1 else f"{colour}-{number}") not in used)


def with_nicknames(team: Team, nicknames: Sequence[str], rules: Rules = CLASSIC) -> Team:
    check_size(team.name, len(nicknames))
    for nickname in nicknames:
        check_length(nickname)
    return with_players(team, nicknames, rules=rules)


def with_size(team: Team, size: int, stand_in: StandIn, rules: Rules = CLASSIC) -> Team:
    check_size(team.name, size)
    return with_players(team, map(stand_in, range(1, size + 1)), are_named=False, rules=rules)


def check_size(name: str, size: int) -> None:
    if not 1 <= size <= MAX_PLAYERS:
        raise InvalidError("team_size", name=name, count=size, limit=MAX_PLAYERS)


def check_length(name: str) -> None:
    if len(name) > SHORT_NAME_LENGTH:
        raise InvalidError("name_too_long", name=name[:100], limit=SHORT_NAME_LENGTH)


def check_count(teams: int) -> None:
    if not MIN_TEAMS <= teams <= MAX_TEAMS:
        raise InvalidError("team_count", count=teams, fewest=MIN_TEAMS, most=MAX_TEAMS)


def check_teams(teams: Sequence[Team]) -> None:
    """No two teams can be mistaken for each other, by ear, in colour or in greyscale."""
    check_count(len(teams))
    for index, team in enumerate(teams):
        if not team.name:
            raise InvalidError("team_unnamed", number=index + 1)
        check_length(team.name)
        for other in teams[:index]:
            if team.id.casefold() == other.id.casefold():
                raise InvalidError("team_twice", name=team.id)
            if team.name.casefold() == other.name.casefold():
                raise InvalidError("team_twice", name=team.name)
            if team.colour == other.colour:
                raise InvalidError("colour_twice", first=other.name, second=team.name)
            if team.symbol == other.symbol:
                raise InvalidError("symbol_twice", first=other.name, second=team.name)
