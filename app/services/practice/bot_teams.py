"""Plays the teams that have no captain."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from app.models.access import SYSTEM
from app.models.game import Game
from app.models.setup import Team
from app.models.sheet import Amendment, Kind, Move, Sheet
from app.rules.bots import plan_round
from app.rules.clock import Phase
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.services.core.games import Decision
from app.services.core.write_path import Change
from app.services.round.preview import all_placements, pick_choices
from app.services.round.sheet_changes import amended
from app.services.round.witness.sightings import squads_word

# How often a rehearsal's squad overlooks a rival, and how often it sees one who is not there.
CONTESTED_SLIPS = 0.3
LONELY_SLIPS = 0.05


@dataclass(frozen=True)
class Plan:
    """Valid for as long as the position is the same, whatever other teams save meanwhile."""

    position: tuple[Reach, list[str], tuple[str, ...]]
    placements: tuple[Placement, ...]


def think(game: Game) -> dict[str, Plan]:
    """By team, for the bots that have yet to place. It is the slow part, so call it outside any write."""
    if game.clock.sealed or game.is_finished:
        return {}
    positions = {
        team.id: _position(game, team) for team in game.teams if team.is_bot and not game.sheet(team.id).is_saved
    }
    # Not seeded by anything public, from which a rival could work out the bots' plans.
    return {team: Plan(position, plan_round(*position, Random())) for team, position in positions.items()}


def _position(game: Game, team: Team) -> tuple[Reach, list[str], tuple[str, ...]]:
    return game.reach(team.id), [player.id for player in team.players_in(game.round)], tuple(team.deck_in(game.round))


def move_bots(game: Game, now: float, plans: Mapping[str, Plan] | None = None) -> Decision:
    """Bots place as soon as a round begins, and pick and report as soon as it is fought.

    Of the `plans`, one that the game has outdated is left out. Without any, the bots think here.
    """
    if game.phase(now) in (Phase.WAITING, Phase.FINISHED):
        return None
    plans = think(game) if plans is None else plans
    random = Random()
    after = game
    for team in (team for team in game.teams if team.is_bot):
        sheet = game.sheet(team.id)
        if not game.clock.sealed and not sheet.is_saved:
            if (plan := plans.get(team.id)) and plan.position == _position(game, team):
                after = after.with_sheet(team.id, Sheet(plan.placements, sheet.version + 1, now, SYSTEM))
        elif game.clock.sealed and sheet.placements and not sheet.amendments:
            picks = tuple(
                Move(line.player, line, replace(line, hypnotises=random.choice(targets)))
                for line, targets in pick_choices(game).items()
                if line.team == team.id and targets
            )
            everyone = frozenset(each.player for each in sheet.placements)
            report = Amendment(Kind.PICK if picks else Kind.CONFIRMATION, SYSTEM, now, picks, everyone)
            after = after.with_sheet(team.id, amended(sheet, report))
            # In a real game no bot has eyes in the street.
            if game.setup.is_unattended:
                after = _with_sightings(after, team.id, now, random)
    return None if after is game else Change(after, "bots_moved", {"round": game.round})


def _with_sightings(game: Game, team_id: str, now: float, random: Random) -> Game:
    """In a rehearsal some differ from the plan, so that a referee can practise on conflicts."""
    everyone = all_placements(game)
    rivals = [line for line in everyone if line.team != team_id]
    for street in sorted({line.street for line in game.sheet(team_id).placements}):
        seen = frozenset(line.player for line in everyone if line.street == street)
        here = [line for line in rivals if line.street == street]
        if game.setup.rehearsal and rivals and random.random() < (CONTESTED_SLIPS if here else LONELY_SLIPS):
            seen ^= {random.choice(here or rivals).player}
        if said := squads_word(game, SYSTEM, team_id, street, seen, now):
            game = said.after
    return game
