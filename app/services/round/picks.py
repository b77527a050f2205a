"""Whom a Hypnotist picked (H1): recorded, drawn by lot, or let lapse."""

import secrets
from dataclasses import replace

from app.models.access import Role
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Move, Sheet
from app.refusals import ConflictError, InvalidError, TooManyError
from app.rules.placement import Placement, team_of
from app.services.access.permissions import OFFICIALS, TEAMS_AND_OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round
from app.services.round.preview import pick_choices
from app.services.round.reporting import reported
from app.services.round.sheet_changes import require_own_team, require_untouched
from app.services.round.witness.accounts import last_lines, sightings_on

MAX_PLAYERS_PICKS = 3


@only(TEAMS_AND_OFFICIALS)
def record_pick(call: Call, round_number: int, hypnotist: str, target: str, base_version: int | None = None) -> Game:
    def decide(game: Game, now: float) -> Decision:
        if call.actor.role is Role.PLAYER:
            _require_own_squad(game, call, round_number, hypnotist, now)
        line, targets = _hypnotist(game, call, round_number, hypnotist, now)
        if target not in targets:
            raise InvalidError("pick_not_allowed", player=target, street=line.street)
        if line.hypnotises == target:
            return None
        _require_latest_word(game.sheet(line.team), call, hypnotist, base_version)
        return _picked(game, call, line, target, Kind.PICK)

    content = Content("pick", players=(hypnotist, target))
    return change_round(call, round_number, team_of(hypnotist), content, decide)


@only(OFFICIALS)
def draw_lots(call: Call, round_number: int, hypnotist: str) -> Game:
    """Only for a missing pick, so nobody can draw until the result suits."""

    def decide(game: Game, now: float) -> Decision:
        line, targets = _hypnotist(game, call, round_number, hypnotist, now)
        if not targets:
            raise InvalidError("not_a_hypnotist", player=hypnotist)
        if line.hypnotises in targets:
            lots = (each for each in game.sheet(line.team).amendments if each.kind is Kind.LOT)
            if any(each.moves[0].after == line for each in lots):
                return None
            raise ConflictError("pick_made", player=line.hypnotises)
        return _picked(game, call, line, secrets.choice(targets), Kind.LOT)

    return change_game(call, decide)


@only(OFFICIALS)
def let_lapse(call: Call, round_number: int, hypnotist: str) -> Game:
    def decide(game: Game, now: float) -> Decision:
        line, targets = _hypnotist(game, call, round_number, hypnotist, now)
        sheet = game.sheet(line.team)
        if line.hypnotises in targets:
            raise ConflictError("pick_made", player=line.hypnotises)
        if hypnotist in sheet.lapsed:
            return None
        after = game.with_sheet(line.team, replace(sheet, lapsed=sheet.lapsed | {hypnotist}))
        return Change(after, "lapsed", {"round": round_number, "players": [hypnotist]})

    return change_game(call, decide)


@only(OFFICIALS)
def undo_lapse(call: Call, round_number: int, hypnotist: str) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        team = game.team(team_of(hypnotist)).id
        sheet = game.sheet(team)
        if hypnotist not in sheet.lapsed:
            return None
        after = game.with_sheet(team, replace(sheet, lapsed=sheet.lapsed - {hypnotist}))
        return Change(after, "undone", {"round": round_number, "players": [hypnotist], "about": "lapsed"})

    return change_game(call, decide)


def _hypnotist(game: Game, call: Call, round_number: int, player: str, now: float) -> tuple[Placement, list[str]]:
    require_own_team(game, call.actor, team_of(player))
    require_fought(game, round_number, now)
    for line, targets in pick_choices(game).items():
        if line.player == player:
            return line, targets
    raise InvalidError("not_a_hypnotist", player=player)


def _require_own_squad(game: Game, call: Call, round_number: int, hypnotist: str, now: float) -> None:
    """Any of a squad's phones may pick. Trying picks before its sighting would tell it who was planned there."""
    require_fought(game, round_number, now)
    sheet = game.sheet(team_of(hypnotist))
    own, theirs = (last_lines(sheet).get(player) for player in (call.actor.seat, hypnotist))
    if not (own and theirs and own.street == theirs.street):
        raise InvalidError("not_a_hypnotist", player=hypnotist)
    if not sightings_on(sheet, own.street):
        raise ConflictError("sighting_first")
    picks = (each for each in sheet.amendments if each.kind is Kind.PICK and each.by.role is Role.PLAYER)
    if sum(move.player == hypnotist for each in picks for move in each.moves) >= MAX_PLAYERS_PICKS:
        raise TooManyError("too_many_sightings")


def _require_latest_word(sheet: Sheet, call: Call, hypnotist: str, base_version: int | None) -> None:
    """A phone corrects its pick before it has heard back, so its picks are ordered by when they were made."""
    if call.made_at is None:
        require_untouched(sheet, [hypnotist], base_version)
        return
    for each in sheet.amendments:
        is_same_question = each.kind is Kind.PICK and any(move.player == hypnotist for move in each.moves)
        if is_same_question and each.made_at is not None and each.made_at > call.made_at:
            raise ConflictError("picked_since")


def _picked(game: Game, call: Call, line: Placement, target: str, kind: Kind) -> Decision:
    move = Move(line.player, line, replace(line, hypnotises=target))
    return reported(game, call, line.team, Amendment(kind, call.actor, call.arrived_at, (move,)))
