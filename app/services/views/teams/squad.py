"""What one squad may know after the fight. A player's page and the captain's both ask here."""

from dataclasses import dataclass
from enum import StrEnum

from app.models.game import Game
from app.models.sheet import Status
from app.rules.fight import Fight
from app.services.round.preview import counted_placements, outcome_of, pick_choices
from app.services.round.witness.accounts import sightings_on, standing_sighting


class Said(StrEnum):
    NOTHING = "nothing"
    STANDS = "stands"
    # It came late or differs from an earlier one, and a referee has yet to decide.
    WAITING = "waiting"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class SquadView:
    street: str
    said: Said
    # By its latest sighting.
    seen: frozenset[str]
    # For each of its Hypnotists, the people to pick from. Only after its sighting, which is given blind.
    pick_choices: dict[str, list[str]]
    picks: dict[str, str]
    # As the desk would count it, once its sighting and its picks are in.
    fight: Fight | None


def squad_view(game: Game, team_id: str, street: str) -> SquadView:
    """Of a round that has been fought."""
    sheet = game.sheet(team_id)
    latest = next(reversed(sightings_on(sheet, street)), None)
    lines = [line for line in sheet.placements if line.street == street]
    picks = {line.player: line.hypnotises for line in lines if line.hypnotises}
    if latest is None:
        return SquadView(street, Said.NOTHING, frozenset(), {}, picks, None)
    said = Said.STANDS if latest.stands else Said.WAITING if latest.status is Status.PENDING else Said.REFUSED
    choices = {line.player: targets for line, targets in pick_choices(game).items() if line in lines and targets}
    has_picked = all(picks.get(player) in targets or player in sheet.lapsed for player, targets in choices.items())
    may_see_fight = has_picked and standing_sighting(sheet, street)
    fight = outcome_of(game, counted_placements(game)).fight_of(team_id, street) if may_see_fight else None
    return SquadView(street, said, latest.seen, choices, picks, fight)
