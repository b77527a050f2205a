"""Each child's own game: its deeds, and the finest thing that is true of them. Nobody goes without one."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.models.game import Game
from app.models.play import Publication
from app.rules.placement import team_of
from app.services.core.backend import Backend
from app.services.views.keepsakes.deeds import Deeds, Ending, deeds_of_all
from app.store.games import GameShelf, publications
from app.store.recent import Recent


class Praise(StrEnum):
    TOOK_MOST = "took_most"
    HELD_MOST = "held_most"
    RAN_FURTHEST = "ran_furthest"
    WON_ALONE = "won_alone"
    WON = "won"
    HELD = "held"
    EVERY_ROUND = "every_round"
    TOOK = "took"
    FACED_RIVALS = "faced_rivals"
    KEPT_WATCH = "kept_watch"
    WENT_OUT = "went_out"
    BELONGED = "belonged"


@dataclass(frozen=True, slots=True)
class Tale:
    deeds: Deeds
    praise: Praise


def tales_of(game: Game, played: Sequence[Publication]) -> dict[str, Tale]:
    """By the number that each child wore last. A child is compared with all who were ever in its team."""
    deeds = deeds_of_all(game, played)
    teams = {team.id: {game.current_id(each.id) for each in team.players} for team in game.teams}
    tales = {}
    for player, own in deeds.items():
        mates = [deeds[each] for each in teams[team_of(player)] if each != player]
        tales[player] = Tale(own, next(_praises(own, mates, len(played))))
    return tales


def _praises(own: Deeds, mates: Sequence[Deeds], rounds: int) -> Iterator[Praise]:
    """All that are true, the finest first."""

    def leads(count: int, others: list[int]) -> bool:
        return bool(others) and count >= max(others) and count > min(others)

    contested = [each for each in own.stands if each.is_contested]
    wins = [each for each in contested if each.is_won and each.strength > (each.against or 0)]
    earned = {
        Praise.TOOK_MOST: len(own.taken) > 1 and leads(len(own.taken), [len(each.taken) for each in mates]),
        Praise.HELD_MOST: len(own.held) > 1 and leads(len(own.held), [len(each.held) for each in mates]),
        Praise.RAN_FURTHEST: leads(own.metres, [each.metres for each in mates]),
        Praise.WON_ALONE: any(each.is_alone for each in wins),
        Praise.WON: bool(wins),
        Praise.HELD: bool(own.held),
        Praise.EVERY_ROUND: len(own.stands) == rounds > 2,
        Praise.TOOK: bool(own.taken),
        Praise.FACED_RIVALS: bool(contested),
        Praise.KEPT_WATCH: any(each.defends and each.ending is Ending.QUIET for each in own.stands),
        Praise.WENT_OUT: bool(own.stands),
        Praise.BELONGED: True,
    }
    return (praise for praise, is_true in earned.items() if is_true)


class _Told:
    """A whole troop's phones ask at the same moment, and again at each step of the ceremony."""

    def __init__(self) -> None:
        self.games: Recent[tuple[object, Mapping[str, Tale]]] = Recent(100)
        self.telling = threading.Lock()


def read_tales(backend: Backend, game: Game) -> Mapping[str, Tale]:
    """Empty until the game is over."""
    if not game.is_finished:
        return {}
    told = backend.one(_Told)

    def kept() -> Mapping[str, Tale] | None:
        facts, tales = told.games.get(game.id) or (None, None)
        return tales if facts == _facts(game) else None

    if tales := kept():
        return tales
    with told.telling:
        if tales := kept():
            return tales
        with backend.database.reading() as connection:
            stored, played = backend.one(GameShelf).load(connection, game.id), publications(connection, game.id)
        tales = tales_of(stored, played)
        told.games.put(game.id, (_facts(stored), tales))
        return tales


def _facts(game: Game) -> object:
    players = [each.id for team in game.teams for each in team.players]
    return game.last, game.state, game.play.closed, game.play.transfers, players
