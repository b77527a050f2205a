"""A referee decides on what captains reported or asked for."""

from dataclasses import replace

from app.models.game import Game
from app.models.sheet import Amendment, Kind, Sheet, Status, moves_between, with_moves
from app.refusals import ConflictError, NotFoundError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.round.sheet_changes import amended, put_into_effect, require_untouched, require_well_formed


@only(OFFICIALS)
def rule_on(
    call: Call,
    round_number: int,
    team_id: str,
    number: int,
    *,
    accept: bool,
    overrule: bool = False,
    base_version: int | None = None,
) -> Game:
    """Accepts or refuses a team's amendment, counted from 1. One that is no longer pending needs `overrule`."""

    def decide(game: Game, now: float) -> Decision:
        game.team(team_id)
        require_fought(game, round_number, now)
        sheet = game.sheet(team_id)
        if not 1 <= number <= len(sheet.amendments):
            raise NotFoundError("no_such_entry")
        amendment = sheet.amendments[number - 1]
        if amendment.status is not Status.PENDING:
            if amendment.stands == accept:
                return None
            if not overrule:
                code = "already_accepted" if amendment.stands else "already_refused"
                raise ConflictError(code, actor=amendment.judge or amendment.by)
        if accept or amendment.stands:
            require_untouched(sheet, [move.player for move in amendment.moves], base_version)
        ruled = _accepted(sheet, number, call, now) if accept else _refused(sheet, number, call, now)
        require_well_formed(game, team_id, ruled.placements)
        details = {"round": round_number, "team": team_id, "moves": amendment.moves}
        return Change(game.with_sheet(team_id, ruled), "accepted" if accept else "refused", details)

    return change_game(call, decide)


def _accepted(sheet: Sheet, number: int, call: Call, now: float) -> Sheet:
    amendment = sheet.amendments[number - 1]
    # The lines may have changed since it was asked for.
    moves = moves_between(sheet.placements, with_moves(sheet.placements, amendment.moves))
    if amendment.status is Status.UNDONE:
        marked = sheet.with_amendment(number, replace(amendment, status=Status.ACCEPTED, judge=call.actor))
        return amended(marked, Amendment(Kind.ENTRY, call.actor, now, moves, amendment.confirms))
    accepted = replace(amendment, moves=moves, status=Status.ACCEPTED, judge=call.actor)
    return put_into_effect(sheet.with_amendment(number, accepted), number - 1, call.actor, now)


def _refused(sheet: Sheet, number: int, call: Call, now: float) -> Sheet:
    amendment = sheet.amendments[number - 1]
    if not amendment.counts:
        return sheet.with_amendment(number, replace(amendment, status=Status.REFUSED, judge=call.actor))
    moves = moves_between(sheet.placements, with_moves(sheet.placements, amendment.moves, undo=True))
    restored = frozenset(move.player for move in moves)
    marked = sheet.with_amendment(number, replace(amendment, status=Status.UNDONE, judge=call.actor))
    return amended(marked, Amendment(Kind.ENTRY, call.actor, now, moves, restored))
