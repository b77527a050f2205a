"""Who has said what of the fought round's streets."""

from dataclasses import dataclass
from zlib import crc32

from app.models.access import Actor
from app.models.game import Game
from app.models.sheet import Amendment, Sheet
from app.rules.placement import Placement


@dataclass(frozen=True, slots=True)
class Account:
    """One witness's standing word. `team` is the squad's, and None for a marshal or a referee."""

    street: str
    seen: frozenset[str]
    by: Actor
    at: float
    team: str | None = None

    @property
    def key(self) -> str:
        return f"{crc32(repr((self.team or str(self.by), self.street, sorted(self.seen))).encode()):08x}"


def sightings_on(sheet: Sheet, street: str) -> list[Amendment]:
    """All that one squad has sent, whatever became of them."""
    return [each for each in sheet.amendments if each.street == street]


def standing_sighting(sheet: Sheet, street: str) -> Amendment | None:
    return next((each for each in reversed(sightings_on(sheet, street)) if each.stands), None)


def accounts_of(game: Game) -> list[Account]:
    """The latest of each witness for each street, those of marshals and referees first."""
    latest: dict[tuple[object, str], Account] = {
        (each.by, each.street): Account(each.street, each.seen, each.by, each.at)
        for each in game.play.sightings
        if each.round == game.round
    }
    for team in game.teams:
        for said in game.sheet(team.id).amendments:
            if said.street and said.stands:
                latest[team.id, said.street] = Account(said.street, said.seen, said.by, said.at, team.id)
    return list(latest.values())


def lines_ever(sheet: Sheet) -> list[Placement]:
    """Each line that has counted since the fight, oldest first, so that a withdrawn player's card is still known."""
    applied = sorted((each for each in sheet.amendments if each.counts), key=lambda each: each.version)
    return [*(move.before for each in applied for move in each.moves if move.before), *sheet.placements]


def last_lines(sheet: Sheet) -> dict[str, Placement]:
    """By player: where they stand, or last stood before they were withdrawn."""
    return {line.player: line for line in lines_ever(sheet)}


def squads_reported(game: Game) -> int:
    """By their own sightings. A captain's one tap for the whole team would tell how many squads it has."""
    return sum(account.team is not None for account in accounts_of(game))
