"""What each child did, under every number that it wore. Only publications tell it, so nothing withdrawn or voided."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from app.maps.routes import route_to
from app.models.game import Game
from app.models.play import Publication
from app.rules.fight import Fight, Squad
from app.services.views.audience.rulings import rulings_on


class Ending(IntEnum):
    """How a fight ended for one squad, from the worst to the best."""

    # The referees gave the street another owner, so its result says nothing.
    OVERRULED = 0
    LOST = 1
    # Nobody else came, and the street stayed as it was.
    QUIET = 2
    TIED = 3
    HELD = 4
    TOOK = 5


@dataclass(frozen=True, slots=True)
class Stand:
    round: int
    street: str
    card: str
    ending: Ending
    defends: bool
    is_alone: bool
    strength: int
    # The strongest rival's; None if there was none.
    against: int | None
    # There and back; 0 on a board without a scale.
    metres: float

    @property
    def is_contested(self) -> bool:
        return self.against is not None and self.ending is not Ending.OVERRULED

    @property
    def is_won(self) -> bool:
        return self.ending in (Ending.TOOK, Ending.HELD)


@dataclass(frozen=True, slots=True)
class Deeds:
    stands: tuple[Stand, ...]

    @property
    def taken(self) -> list[str]:
        return list(dict.fromkeys(each.street for each in self.stands if each.ending is Ending.TOOK))

    @property
    def held(self) -> list[str]:
        """Against an attack."""
        return list(dict.fromkeys(each.street for each in self.stands if each.ending is Ending.HELD))

    @property
    def metres(self) -> int:
        """Rounded as coarsely as a map deserves."""
        metres = sum(each.metres for each in self.stands)
        return int(round(metres, -1 if metres < 1000 else -2))

    @property
    def best_fight(self) -> Stand | None:
        """The win over the strongest rival, or else the closest call."""

        def merit(stand: Stand) -> tuple[bool, int, int]:
            rival = stand.against or 0
            return stand.is_won, rival if stand.is_won else stand.strength - rival, -stand.strength * stand.is_won

        return max((each for each in self.stands if each.is_contested), key=merit, default=None)


def deeds_of_all(game: Game, played: Sequence[Publication]) -> dict[str, Deeds]:
    """By the number that each child wore last."""
    own: dict[str, list[Stand]] = {game.current_id(each.id): [] for team in game.teams for each in team.players}
    for player, stand in _stands(game, played):
        own[game.current_id(player)].append(stand)
    return {player: Deeds(tuple(stands)) for player, stands in own.items()}


def _stands(game: Game, played: Sequence[Publication]) -> Iterator[tuple[str, Stand]]:
    is_to_scale = game.town.is_to_scale

    @cache
    def metres(street: str, closed: frozenset[str]) -> float:
        return 2 * route_to(game.town, street, closed).metres if is_to_scale else 0

    afterwards = [*((each.before, each.closed) for each in played), (game.state, game.play.closed)][1:]
    for publication, (after, closed) in zip(played, afterwards, strict=True):
        overruled = rulings_on(game, publication, after, closed).owners
        for fight in publication.result.fights:
            for squad in fight.squads:
                against = max((each.total for each in fight.squads if each is not squad), default=None)
                is_overruled = overruled.get(fight.street, fight.owner_after) != fight.owner_after
                for line in (each.placement for each in squad.fighters):
                    stand = Stand(
                        round=publication.result.round,
                        street=fight.street,
                        card=line.card,
                        ending=Ending.OVERRULED if is_overruled else _ending(fight, squad, against),
                        defends=squad.defends,
                        is_alone=len(squad.fighters) == 1,
                        strength=squad.total,
                        against=against,
                        metres=metres(fight.street, publication.closed),
                    )
                    yield line.player, stand


def _ending(fight: Fight, squad: Squad, against: int | None) -> Ending:
    if fight.captor == squad.team:
        return Ending.TOOK
    if against is None:
        return Ending.QUIET
    # Also where two stronger attackers tied: the owner kept the street, but not by this squad's doing.
    if squad.total < against:
        return Ending.LOST
    return Ending.HELD if squad.defends else Ending.TIED
