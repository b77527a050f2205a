"""A referee accepts or refuses a late report or a request, and undoes or redoes any change made after the fight."""

from dataclasses import replace

from app.models.game import Game
from app.models.sheet import Amendment, Kind, Move, Sheet, Status, moves_between, with_moves
from app.refusals import ConflictError, NotFoundError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.desk.disputes import with_verdicts_following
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
        target, wanted = number, accept
        if about := sheet.amendments[number - 1].about:
            # Such an entry only carries out a ruling. The entries about one amendment undo and redo it in turn.
            is_undoing = sum(each.about == about for each in sheet.amendments[:number]) % 2 == 1
            target, wanted = about, accept != is_undoing
        amendment = sheet.amendments[target - 1]
        if amendment.status is not Status.PENDING:
            if amendment.stands == wanted:
                return None
            if not overrule:
                code = "already_accepted" if amendment.stands else "already_refused"
                raise ConflictError(code, actor=amendment.judge or amendment.by)
        if wanted or amendment.stands:
            require_untouched(sheet, [move.player for move in amendment.moves], base_version)
        action, ruled = _accepted(sheet, target, call, now) if wanted else _refused(sheet, target, call, now)
        require_well_formed(game, team_id, ruled.placements)
        moves = amendment.moves if action == "refused" else moves_between(sheet.placements, ruled.placements)
        details = {"round": round_number, "team": team_id, "moves": moves, "about": amendment.name}
        after = with_verdicts_following(
            game.with_sheet(team_id, ruled), moves if ruled.version > sheet.version else (), call
        )
        return Change(after, action, details)

    return change_game(call, decide)


def with_amendment_undone(game: Game, team_id: str, number: int, call: Call, now: float) -> Game:
    sheet = game.sheet(team_id)
    if not sheet.amendments[number - 1].stands:
        return game
    _, undone = _refused(sheet, number, call, now)
    require_well_formed(game, team_id, undone.placements)
    return game.with_sheet(team_id, undone)


def _accepted(sheet: Sheet, number: int, call: Call, now: float) -> tuple[str, Sheet]:
    amendment = sheet.amendments[number - 1]
    # The lines may have changed since it was asked for.
    moves = moves_between(sheet.placements, with_moves(sheet.placements, amendment.moves))
    if amendment.status is Status.UNDONE:
        return "redone", _reversed(sheet, number, Status.ACCEPTED, Amendment(Kind.ENTRY, call.actor, now, moves))
    accepted = replace(amendment, moves=moves, status=Status.ACCEPTED, judge=call.actor)
    return "accepted", put_into_effect(sheet.with_amendment(number, accepted), number - 1, call.actor, now)


def _refused(sheet: Sheet, number: int, call: Call, now: float) -> tuple[str, Sheet]:
    amendment = sheet.amendments[number - 1]
    if not amendment.counts:
        return "refused", sheet.with_amendment(number, replace(amendment, status=Status.REFUSED, judge=call.actor))
    effect = _latest_effect(sheet, number)
    _require_nothing_built_on(sheet, effect)
    moves = moves_between(sheet.placements, with_moves(sheet.placements, effect.moves, undo=True))
    restored = frozenset(move.player for move in moves)
    return "undone", _reversed(sheet, number, Status.UNDONE, Amendment(Kind.ENTRY, call.actor, now, moves, restored))


def _latest_effect(sheet: Sheet, number: int) -> Amendment:
    """The amendment itself, or the entry that last undid or redid it."""
    return next((each for each in reversed(sheet.amendments) if each.about == number), sheet.amendments[number - 1])


def _require_nothing_built_on(sheet: Sheet, effect: Amendment) -> None:
    players = {move.player for move in effect.moves}
    standing = (number for number, each in enumerate(sheet.amendments, 1) if each.stands and not each.about)
    later: list[Move] = [
        move
        for other in (_latest_effect(sheet, number) for number in standing)
        if other.version > effect.version
        for move in other.moves
    ]
    if move := next((move for move in later if move.player in players), None):
        raise ConflictError("changed_again_since", player=move.player)


def _reversed(sheet: Sheet, number: int, status: Status, entry: Amendment) -> Sheet:
    """With the amendment's new status, the entry that carries it out, and all else that the amendment said."""
    amendment = replace(sheet.amendments[number - 1], status=status, judge=entry.by)
    after = amended(sheet.with_amendment(number, amendment), replace(entry, about=number))
    own = [(n, each) for n, each in enumerate(after.amendments, 1) if not each.about]
    words = (each if each.stands else _latest_effect(after, n) for n, each in own if each.counts)
    placed = {line.player for line in after.placements}
    confirmed = frozenset(player for each in words for player in each.confirms) & placed
    after = replace(after, confirmed=confirmed)
    if any(each.is_first for _, each in own) and not any(
        each.stands and (each.moves or each.is_first) for _, each in own
    ):
        return replace(after, saved_at=None, saved_by=None)
    return after
