"""After the fight: a captain, or a referee for the team, says what happened."""

from dataclasses import replace

from app.models.access import Role
from app.models.game import Game
from app.models.sheet import Amendment, Kind, Move, Status
from app.refusals import InvalidError, TooManyError
from app.rules.placement import team_of
from app.services.games import Call, Decision, change_game, require_fought
from app.services.placing import MAX_PENDING
from app.services.preview import pick_choices
from app.services.sheets import amended, require_own_team, require_untouched
from app.services.write_path import Change

MAX_AMENDMENTS = 200


def record_pick(call: Call, round_number: int, hypnotist: str, target: str, base_version: int | None = None) -> Game:
    team_id = team_of(hypnotist)

    def decide(game: Game, now: float) -> Decision:
        require_own_team(game, call.actor, team_id)
        require_fought(game, round_number, now)
        choices = pick_choices(game)
        line = next((each for each in choices if each.player == hypnotist), None)
        if line is None:
            raise InvalidError("not_a_hypnotist", player=hypnotist)
        if target not in choices[line]:
            raise InvalidError("pick_not_allowed", player=target, street=line.street)
        if line.hypnotises == target:
            return None
        require_untouched(game.sheet(team_id), [hypnotist], base_version)
        move = Move(hypnotist, line, replace(line, hypnotises=target))
        return reported(game, call, team_id, Amendment(Kind.PICK, call.actor, call.arrived_at, (move,)))

    return change_game(call, decide)


def reported(game: Game, call: Call, team_id: str, amendment: Amendment) -> Decision:
    """Files an amendment. A captain's that comes after the report window is left to the referee."""
    sheet = game.sheet(team_id)
    if call.actor.role is Role.CAPTAIN:
        if (game.clock.paused_at or call.arrived_at) >= game.clock.report_until:
            amendment = replace(amendment, status=Status.PENDING, late=True)
        pending = [each for each in sheet.amendments if each.status is Status.PENDING]
        if any((each.moves, each.confirms) == (amendment.moves, amendment.confirms) for each in pending):
            return None
        is_one_too_many = amendment.status is Status.PENDING and len(pending) >= MAX_PENDING
        if is_one_too_many or len(sheet.amendments) >= MAX_AMENDMENTS:
            raise TooManyError("too_many_reports")
    details = {
        "round": game.round,
        "team": team_id,
        "moves": amendment.moves,
        "players": sorted(amendment.confirms),
        "late": amendment.late,
    }
    return Change(game.with_sheet(team_id, amended(sheet, amendment)), amendment.kind.value, details, amendment.note)
