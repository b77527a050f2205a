"""What the desk knows of who really stood where, in a round that has been fought."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.game import Game
from app.models.sighting import StreetRuling
from app.services.round.needs_referee import Attention
from app.services.round.preview import street_version
from app.services.round.witness.accounts import accounts_of
from app.services.round.witness.squad_standings import SquadStanding, squad_standings


@dataclass(frozen=True, slots=True)
class Witnessing:
    # By team and street.
    squads: Mapping[tuple[str, str], SquadStanding]
    # Where several teams stand, and nobody has given a sighting.
    unwitnessed: Mapping[str, list[SquadStanding]]
    # The latest of each street.
    rulings: tuple[StreetRuling, ...]
    # The `base_version` for each street that has a conflict or a ruling.
    versions: Mapping[str, int]

    def of_team(self, team_id: str) -> list[SquadStanding]:
        return [squad for squad in self.squads.values() if squad.team == team_id]


def witnessing(game: Game, found: Attention) -> Witnessing:
    squads, by_street = squad_standings(game), dict[str, list[SquadStanding]]()
    for squad in squads:
        by_street.setdefault(squad.street, []).append(squad)
    rulings = {each.street: each for each in game.play.street_rulings if each.round == game.round}
    heard = {account.street for account in accounts_of(game)} | set(rulings)
    return Witnessing(
        squads={(squad.team, squad.street): squad for squad in squads},
        unwitnessed={street: here for street, here in by_street.items() if len(here) > 1 and street not in heard},
        rulings=tuple(rulings.values()),
        versions={
            street: street_version(game, street) for street in {*rulings, *(each.street for each in found.conflicts)}
        },
    )
