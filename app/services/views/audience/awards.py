"""A finished game's awards. Of equal feats the earliest wins, and an award that nobody earned is not given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, takewhile

from app.models.game import Game
from app.models.play import Publication
from app.rules.abilities import TUNNELS
from app.rules.legality import Reach

# Who owned what after each round, from the first.
Maps = Sequence[Mapping[str, str]]


class Feat(StrEnum):
    BIGGEST_BATTLE = "biggest_battle"
    BEST_TUNNEL = "best_tunnel"
    LONGEST_HOLD = "longest_hold"


@dataclass(frozen=True, slots=True)
class Award:
    feat: Feat
    street: str
    # Of a hold, the first.
    round: int
    teams: tuple[str, ...]
    # The people in a battle, or the rounds for which a street was held.
    size: int
    # Settles a tie: the strength in a battle, whether a tunnel took a rival's street, the attacks beaten off in a hold.
    weight: int
    player: str | None = None


def awards(game: Game, played: Sequence[Publication], maps: Maps) -> tuple[Award, ...]:
    contests = (_battles(played), _tunnels(game, played, maps), _holds(game, played, maps))
    best = (max(feats, key=lambda each: (each.size, each.weight, -each.round), default=None) for feats in contests)
    return tuple(award for award in best if award)


def _battles(played: Sequence[Publication]) -> Iterator[Award]:
    for result in (each.result for each in played):
        for fight in (each for each in result.fights if len(each.squads) > 1):
            teams = tuple(squad.team for squad in fight.squads)
            people = sum(len(squad.fighters) for squad in fight.squads)
            strength = sum(squad.total for squad in fight.squads)
            yield Award(Feat.BIGGEST_BATTLE, fight.street, result.round, teams, people, strength)


def _tunnels(game: Game, played: Sequence[Publication], maps: Maps) -> Iterator[Award]:
    """X1: captures of a street that only a tunnel could reach."""
    for index, publication in enumerate(played):
        board = game.town.board.with_closed(publication.closed)
        rules = game.rules.in_round(publication.result.round)
        for fight in (each for each in publication.result.fights if each.captor):
            winners, street = fight.squads[0], fight.street
            moles = [each.placement.player for each in winners.fighters if rules.has(each.placement.card, TUNNELS)]
            if not moles or street in Reach.of(board, game.rules, publication.before, winners.team).in_reach:
                continue
            if held := _rounds_held(maps[index:], street, winners.team):
                was_owned = fight.owner_before is not None
                yield Award(Feat.BEST_TUNNEL, street, index + 1, (winners.team,), held, was_owned, moles[0])


def _rounds_held(maps: Maps, street: str, team: str) -> int:
    return sum(1 for _ in takewhile(lambda owners: owners.get(street) == team, maps))


def _holds(game: Game, played: Sequence[Publication], maps: Maps) -> Iterator[Award]:
    attacks = {
        (each.result.round, fight.street)
        for each in played
        for fight in each.result.fights
        if not fight.captor and any(not squad.defends for squad in fight.squads)
    }
    for street in game.town.board.streets:
        first = 1
        for team, run in groupby([owners.get(street) for owners in maps]):
            rounds = len(list(run))
            if team and rounds > 1:
                beaten_off = sum((number, street) in attacks for number in range(first + 1, first + rounds))
                yield Award(Feat.LONGEST_HOLD, street, first, (team,), rounds, beaten_off)
            first += rounds
