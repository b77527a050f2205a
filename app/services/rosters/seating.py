"""Puts a roster's people into a game's teams."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from app.models.setup import Colour, Team
from app.refusals import InvalidError
from app.rules.house_rules import CLASSIC, Rules
from app.services.rosters.headings import fold
from app.services.teams.assembling import check_count, check_teams, free_colour, free_id, free_symbol, with_nicknames


def deal(names: Sequence[str], teams: Sequence[str], random: Random) -> dict[str, list[str]]:
    """By lot, into teams whose sizes differ by one at most."""
    if len(names) < len(teams):
        raise InvalidError("too_few_to_deal", count=len(names), teams=len(teams))
    shuffled = random.sample(names, len(names))
    return {team: shuffled[index :: len(teams)] for index, team in enumerate(teams)}


def seated(
    teams: Sequence[Team], roster: Mapping[str, Sequence[str]], colours: Mapping[str, Colour], rules: Rules = CLASSIC
) -> list[Team]:
    """The roster's teams, each in the place of the team of its name, or of its colour, or of one that is left over.

    So printed codes stay valid wherever they can. `colours` gives the colour that a name such as "Blue" stands for.
    """
    check_count(len(roster))
    wishes = {name: next((each for word, each in colours.items() if fold(word) == fold(name)), None) for name in roster}
    places: dict[str, Team] = {}
    for fits in (
        lambda name, team: name.casefold() == team.name.casefold(),
        lambda name, team: wishes[name] == team.colour,
        lambda name, team: wishes[name] is None,
    ):
        for name in roster:
            free = [team for team in teams if team not in places.values() and fits(name, team)]
            if free and name not in places:
                places[name] = free[0]
    for name in sorted((name for name in roster if name not in places), key=lambda name: wishes[name] is None):
        colour = free_colour((team.colour for team in places.values()), wishes[name])
        symbol = free_symbol((team.symbol for team in places.values()), colour)
        team_id = free_id((team.id for team in (*teams, *places.values())), colour)
        places[name] = Team(team_id, name, colour, symbol, (), ())
    result = [with_nicknames(replace(places[name], name=name), players, rules) for name, players in roster.items()]
    check_teams(result)
    return result
