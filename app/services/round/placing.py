"""A captain, or a referee for the team, saves where its people stand."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from app.models.access import Actor, Role
from app.models.desk import Retake
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Sheet, Status, moves_between, moves_to
from app.refusals import ConflictError, InvalidError
from app.rules.placement import Placement, in_order
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, only
from app.services.core.games import Call, Decision, require_round
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round
from app.services.round.sheet_changes import (
    MAX_PENDING,
    amended,
    require_legal,
    require_version,
    require_well_formed,
)
from app.store import saves_in_log


@only(CAPTAINS_AND_OFFICIALS)
def save_placements(
    call: Call, round_number: int, team_id: str, placements: Iterable[Placement], base_version: int | None = None
) -> Game:
    """Replaces the team's placements. Sending what is already stored changes nothing, and is no conflict."""
    given = list(placements)

    def decide(game: Game, now: float) -> Decision:
        require_round(game, round_number, now)
        sheet = game.sheet(team_id)
        is_referee = call.actor.role is Role.REFEREE
        # A save that was in time but waited for the lock while the round sealed is still in time.
        is_in_time = not game.clock.sealed or (call.arrived_at < game.clock.fight_at <= now and not sheet.amendments)
        if not is_in_time and not is_referee:
            return _offered_to_referee(game, call, team_id, given)
        require_well_formed(game, team_id, given)
        wanted = in_order(given)
        if not is_in_time:
            return _entered(game, call, team_id, wanted, base_version)
        if any(each.hypnotises for each in wanted):
            raise InvalidError("pick_before_fight")
        if not is_referee:
            require_legal(game, team_id, wanted)
        # A deliberate save of what is stored still takes a version, so that an older one on its way cannot land.
        is_repeat = sheet.is_saved and wanted == sheet.placements and base_version != sheet.version
        # A referee who guessed a captain's secret plan must not learn so from a save that went through.
        if is_repeat and (not is_referee or sheet.saved_by == call.actor):
            return None
        require_version(sheet, base_version)
        _require_told_from_resend(call, sheet, base_version)
        saved = Sheet(wanted, sheet.version + 1, call.arrived_at, call.actor)
        saved = replace(saved, planned_at=call.made_at or call.arrived_at, blank_version=_blank_version(sheet))
        details = {"round": round_number, "team": team_id, "placements": wanted}
        change = Change(game.with_sheet(team_id, saved), "placed", details)
        if saved.version < saves_in_log.MAX_SAVES or saved.version % saves_in_log.THIN_EVERY:
            return change
        captain = str(Actor(Role.CAPTAIN, team_id))
        thin = partial(saves_in_log.thin, game_id=game.id, captain=captain, round_number=round_number)
        return replace(change, tidy_log=thin)

    def is_of_voided_try(game: Game, _call: Call) -> bool:
        is_replay = game.play.retake is Retake.VOIDED
        return is_replay and base_version is not None and base_version < _blank_version(game.sheet(team_id))

    return change_round(call, round_number, team_id, Content("plan", tuple(given)), decide, is_of_voided_try)


def _require_told_from_resend(call: Call, sheet: Sheet, base_version: int | None) -> None:
    """Once a round's oldest keys may be forgotten, only a version shows that a save is new. Phones always send one."""
    has_only_a_key = call.request_key and base_version is None
    if has_only_a_key and call.actor.role is Role.CAPTAIN and sheet.version >= saves_in_log.MAX_KEYS:
        raise ConflictError("version_needed", version=sheet.version)


def _blank_version(sheet: Sheet) -> int:
    return sheet.blank_version if sheet.is_saved else sheet.version


def _entered(game: Game, call: Call, team_id: str, wanted: tuple[Placement, ...], base_version: int | None) -> Decision:
    """A referee records what really happened, which also confirms it."""
    sheet = game.sheet(team_id)
    moves = moves_between(sheet.placements, wanted)
    everyone = frozenset(each.player for each in wanted)
    if moves:
        require_version(sheet, base_version)
    elif sheet.is_saved and everyone <= sheet.confirmed:
        return None
    entry = Amendment(Kind.ENTRY, call.actor, call.arrived_at, moves, everyone)
    details = {"round": game.round, "team": team_id, "moves": moves}
    return Change(game.with_sheet(team_id, amended(sheet, entry)), "entered", details)


def _offered_to_referee(game: Game, call: Call, team_id: str, given: list[Placement]) -> Decision:
    """A late save never counts by itself, but it is not dropped either: the desk may accept it."""
    try:
        require_well_formed(game, team_id, given)
    except InvalidError as fault:
        raise ConflictError("too_late", round=game.round) from fault
    sheet = game.sheet(team_id)
    moves = moves_to(sheet.placements, given)
    pending = sum(each.status is Status.PENDING for each in sheet.amendments)
    refusal = ConflictError("too_late_offered", round=game.round)
    if any(each.kind is Kind.LATE_PLAN and each.moves == moves for each in sheet.amendments):
        raise refusal
    if not moves or pending >= MAX_PENDING:
        raise ConflictError("too_late", round=game.round)
    offer = Amendment(
        Kind.LATE_PLAN, call.actor, call.arrived_at, moves, status=Status.PENDING, late=True, made_at=call.made_at
    )
    details = {"round": game.round, "team": team_id, "moves": moves}
    return Change(game.with_sheet(team_id, amended(sheet, offer)), "placed_late", details, refusal=refusal)
