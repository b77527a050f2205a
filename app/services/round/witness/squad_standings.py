"""How much is known of each squad. No standing claims more than its witnesses have said."""

from dataclasses import dataclass
from enum import StrEnum

from app.models.access import Role
from app.models.game import Game
from app.models.sheet import Sheet
from app.models.sighting import Position
from app.rules.placement import Placement
from app.services.round.preview import all_placements
from app.services.round.witness.accounts import Account, accounts_of
from app.services.round.witness.conflicts import unsettled_doubts


class Standing(StrEnum):
    CONTRADICTED = "contradicted"
    # By a rival or a marshal.
    SEEN = "seen"
    PLACED_BY_PHONE = "placed_by_phone"
    OWN_WORD = "own_word"
    REFEREES_WORD = "referees_word"
    CAPTAINS_WORD = "captains_word"
    NO_WORD = "no_word"


@dataclass(frozen=True, slots=True)
class SquadStanding:
    team: str
    street: str
    lines: tuple[Placement, ...]
    standing: Standing
    # Whose phones said that they were somewhere else.
    not_there: tuple[str, ...]


def squad_standings(game: Game) -> tuple[SquadStanding, ...]:
    everyone, accounts = all_placements(game), accounts_of(game)
    squads: dict[tuple[str, str], list[Placement]] = {}
    for line in everyone:
        squads.setdefault((line.team, line.street), []).append(line)
    doubts = {account: unsettled_doubts(game, account, everyone) for account in accounts}
    doubted = frozenset[str]().union(*doubts.values())
    found = []
    for (team, street), lines in squads.items():
        sheet, members = game.sheet(team), frozenset(line.player for line in lines)
        witnesses = [each for each in accounts if each.street == street and members <= each.seen]
        standing = Standing.CONTRADICTED if members & doubted else _standing(sheet, team, members, witnesses)
        away = tuple(sorted(player for player in members if sheet.positions.get(player) is Position.NOT_THERE))
        found.append(SquadStanding(team, street, tuple(lines), standing, away))
    return tuple(found)


def _standing(sheet: Sheet, team: str, members: frozenset[str], witnesses: list[Account]) -> Standing:
    if any(each.team != team for each in witnesses):
        return Standing.SEEN
    told = {sheet.positions.get(player) for player in members}
    if Position.THERE in told and Position.NOT_THERE not in told:
        return Standing.PLACED_BY_PHONE
    if any(each.by.role is not Role.CAPTAIN for each in witnesses):
        return Standing.OWN_WORD
    if not members <= sheet.confirmed:
        return Standing.NO_WORD
    by_referees = (each.confirms for each in sheet.amendments if each.stands and each.by.role is Role.REFEREE)
    return Standing.REFEREES_WORD if members <= frozenset[str]().union(*by_referees) else Standing.CAPTAINS_WORD
