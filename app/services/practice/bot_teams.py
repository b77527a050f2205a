"""Plays the teams that have no captain."""

from dataclasses import replace
from random import Random

from app.models.access import SYSTEM
from app.models.game import Game
from app.models.sheet import Amendment, Kind, Move, Sheet
from app.rules.bots import plan_round
from app.rules.clock import Phase
from app.services.core.games import Decision
from app.services.core.write_path import Change
from app.services.round.preview import all_placements, pick_choices
from app.services.round.sheet_changes import amended
from app.services.round.witness.sightings import squads_word

# How often a rehearsal's squad overlooks a rival, and how often it sees one who is not there.
CONTESTED_SLIPS = 0.3
LONELY_SLIPS = 0.05


def move_bots(game: Game, now: float) -> Decision:
    """Bots place as soon as a round begins, and pick and report as soon as it is fought."""
    if game.phase(now) in (Phase.WAITING, Phase.FINISHED):
        return None
    # Not seeded by anything public, from which a rival could work out the bots' plans.
    random = Random()
    after = game
    for team in (team for team in game.teams if team.is_bot):
        sheet = game.sheet(team.id)
        if not game.clock.sealed and not sheet.is_saved:
            players = [player.id for player in team.players_in(game.round)]
            plan = plan_round(game.reach(team.id), players, team.deck_in(game.round), random)
            after = after.with_sheet(team.id, Sheet(plan, sheet.version + 1, now, SYSTEM))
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
