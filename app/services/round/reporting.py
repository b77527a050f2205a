"""After the fight: a captain, or a referee for the team, says what happened."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.models.access import Role
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Move, Sheet, Status, moves_to
from app.refusals import InvalidError, TooManyError
from app.rules.placement import Placement
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, OFFICIALS, only
from app.services.core.games import Call, Decision, require_fought
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round
from app.services.round.sheet_changes import (
    MAX_PENDING,
    amended,
    require_untouched,
    require_well_formed,
)
from app.services.round.witness.accounts import standing_sighting

MAX_AMENDMENTS = 200


@only(CAPTAINS_AND_OFFICIALS)
def report(
    call: Call,
    round_number: int,
    team_id: str,
    absent: Collection[str] = (),
    street: str | None = None,
    base_version: int | None = None,
    shown: Collection[Placement] = (),
) -> Game:
    """Withdraws those who did not arrive, and confirms the rest: of one squad, or with no street of the whole team.

    `shown` is the plan on the reporter's screen. If another one counts, the report asks a referee for this one.
    """

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        sheet = game.sheet(team_id)
        members = {player.id for player in game.team(team_id).players_in(round_number)}
        for player in absent:
            if player not in members:
                raise InvalidError("player_of_other_team", name=player, team=team_id)
        if street is not None:
            game.require_street(street)
        lines = [line for line in sheet.placements if street in (None, line.street)]
        stood = [line for line in shown if line.player not in absent]
        if shown and set(stood) != {replace(line, hypnotises=None) for line in lines if line.player not in absent}:
            return _reported_other_plan(game, call, team_id, stood)
        moves = tuple(Move(line.player, line, None) for line in lines if line.player in absent)
        present = frozenset(line.player for line in lines if line.player not in absent)
        if not moves and present <= sheet.confirmed:
            return None
        require_untouched(sheet, [line.player for line in lines], base_version, picks_matter=False)
        kind = Kind.WITHDRAWAL if moves else Kind.CONFIRMATION
        return reported(game, call, team_id, Amendment(kind, call.actor, call.arrived_at, moves, present))

    return change_round(
        call, round_number, team_id, Content("report", players=tuple(sorted(set(absent))), street=street), decide
    )


def _reported_other_plan(game: Game, call: Call, team_id: str, stood: list[Placement]) -> Decision:
    require_well_formed(game, team_id, stood)
    sheet = game.sheet(team_id)
    moves, everyone = moves_to(sheet.placements, stood), frozenset(line.player for line in stood)
    for number, each in enumerate(sheet.amendments, 1):
        # The plan itself has just come late, and one ruling does for both.
        if each.kind is Kind.LATE_PLAN and each.status is Status.PENDING and each.moves == moves:
            if each.confirms == everyone:
                return None
            after = game.with_sheet(team_id, sheet.with_amendment(number, replace(each, confirms=everyone)))
            details = {"round": game.round, "team": team_id, "moves": moves, "players": sorted(everyone)}
            return Change(after, Kind.REQUEST.value, details)
    request = Amendment(Kind.REQUEST, call.actor, call.arrived_at, moves, everyone, Status.PENDING)
    return reported(game, call, team_id, request)


@only(CAPTAINS_AND_OFFICIALS)
def request_change(
    call: Call,
    round_number: int,
    team_id: str,
    placements: Iterable[Placement],
    note: str = "",
    base_version: int | None = None,
    changed: Collection[str] = (),
) -> Game:
    """Asks a referee to count these placements instead. Picks are recorded apart, and stay with unchanged lines.

    With `changed` it asks only for those players' lines, so what another phone has reported meanwhile stands.
    """
    given = [replace(line, hypnotises=None) for line in placements]

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        require_well_formed(game, team_id, given)
        sheet = game.sheet(team_id)
        moves = moves_to(sheet.placements, _merged(sheet, given, changed) if changed else given)
        if not moves:
            raise InvalidError("nothing_requested")
        require_untouched(sheet, [move.player for move in moves], base_version, picks_matter=False)
        moved = frozenset(move.player for move in moves if move.after)
        request = Amendment(Kind.REQUEST, call.actor, call.arrived_at, moves, moved, Status.PENDING, note=note)
        return reported(game, call, team_id, request)

    return change_round(call, round_number, team_id, Content("request", tuple(given), note=note), decide)


def _merged(sheet: Sheet, given: list[Placement], changed: Collection[str]) -> list[Placement]:
    """All that was given, if a card would otherwise be in two hands."""
    others = [line for line in sheet.placements if line.player not in changed]
    merged = others + [line for line in given if line.player in changed]
    return merged if len({line.card for line in merged}) == len(merged) else given


def reported(game: Game, call: Call, team_id: str, amendment: Amendment) -> Decision:
    """Files an amendment. A captain's is left to the referee if it is late, or goes against a referee's word."""
    sheet, amendment = game.sheet(team_id), replace(amendment, made_at=call.made_at)
    if call.actor.role not in OFFICIALS:
        if is_late(game, call.arrived_at):
            amendment = replace(amendment, status=Status.PENDING, late=True)
        elif contradicts_referee(sheet, amendment) or _is_second_thought(sheet, amendment):
            amendment = replace(amendment, status=Status.PENDING)
    pending = [each for each in sheet.amendments if each.status is Status.PENDING and not each.street]
    if amendment.status is Status.PENDING:
        if any((each.moves, each.confirms) == (amendment.moves, amendment.confirms) for each in pending):
            return None
        if len(pending) >= MAX_PENDING:
            raise TooManyError("too_many_reports")
    if call.actor.role not in OFFICIALS and len(sheet.amendments) >= MAX_AMENDMENTS:
        raise TooManyError("too_many_reports")
    details = {
        "round": game.round,
        "team": team_id,
        "moves": amendment.moves,
        "players": sorted(amendment.confirms),
        "late": amendment.late,
    }
    return Change(game.with_sheet(team_id, amended(sheet, amendment)), amendment.kind.value, details, amendment.note)


def is_late(game: Game, arrived_at: float) -> bool:
    return (game.clock.paused_at or arrived_at) >= game.clock.report_until


def _is_second_thought(sheet: Sheet, amendment: Amendment) -> bool:
    """A squad whose sighting and pick are in has been shown the other side's cards."""
    line = amendment.moves[0].before if amendment.kind is Kind.PICK else None
    return bool(line and line.hypnotises and standing_sighting(sheet, line.street))


def contradicts_referee(sheet: Sheet, amendment: Amendment) -> bool:
    ruled = [move for each in sheet.amendments if each.by.role is Role.REFEREE and each.counts for move in each.moves]
    if amendment.kind is Kind.PICK:
        settled = {move.player for move in ruled if any(line and line.hypnotises for line in (move.before, move.after))}
        return amendment.moves[0].player in settled | sheet.lapsed
    return bool({move.player for move in ruled} & {move.player for move in amendment.moves})
