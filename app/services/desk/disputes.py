"""Disputes about the time, or about who was in a street (T3)."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from app.models.desk import Dispute, Verdict
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Move
from app.refusals import ConflictError, InvalidError, TooManyError
from app.rules.placement import Placement
from app.rules.resolve import Result
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round
from app.services.round.preview import all_placements, counted_placements, outcome_of
from app.services.round.sheet_changes import amended

MAX_PER_PERSON = 40


def lines_in(game: Game, street: str) -> list[Placement]:
    game.require_street(street)
    return [line for line in all_placements(game) if line.street == street]


def with_and_without(game: Game, street: str, players: Collection[str]) -> tuple[Result, Result]:
    in_question = [line for line in lines_in(game, street) if line.player in players]
    others = [line for line in counted_placements(game) if line not in in_question]
    return outcome_of(game, [*others, *in_question]), outcome_of(game, others)


def dispute_version(game: Game, street: str) -> int:
    """How many verdicts the street has had in this round."""
    return sum(each.street == street and each.verdict is not None for each in game.play.disputes)


@only(CAPTAINS_AND_OFFICIALS)
def raise_dispute(call: Call, round_number: int, street: str, note: str = "", players: Sequence[str] = ()) -> Game:
    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        lines = lines_in(game, street)
        # A captain must not find out who else stood there by naming people.
        named = tuple(line.player for line in _chosen(lines, players, street)) if call.actor.role in OFFICIALS else ()
        dispute = Dispute(street, call.actor, call.arrived_at, note, named)
        own = [each for each in game.play.disputes if each.by == call.actor]
        if any(replace(each, at=dispute.at) == dispute for each in own):
            return None
        if len(own) >= MAX_PER_PERSON:
            raise TooManyError("too_many_reports")
        play = replace(game.play, disputes=(*game.play.disputes, dispute))
        return Change(game.with_play(play), "disputed", {"round": round_number, "street": street}, note)

    return change_round(call, round_number, None, Content("dispute", street=street, note=note), decide)


@only(OFFICIALS)
def settle_dispute(
    call: Call,
    round_number: int,
    street: str,
    players: Sequence[str],
    verdict: Verdict,
    note: str = "",
    base_version: int | None = None,
) -> Game:
    """Closes the street's open disputes. The players in question are confirmed there, or taken out."""

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        here = [each for each in game.play.disputes if each.street == street]
        named = tuple(sorted(set(players)))
        if here and all(each.verdict for each in here) and (here[-1].players, here[-1].verdict) == (named, verdict):
            return None
        if base_version is not None and base_version != dispute_version(game, street):
            judge = next((each.judge for each in reversed(here) if each.judge), call.actor)
            raise ConflictError("dispute_settled", actor=judge, version=dispute_version(game, street))
        lines = _chosen(lines_in(game, street), named, street)
        if verdict is Verdict.STRUCK and not lines:
            raise InvalidError("nobody_in_question")
        after = game
        for team_id in sorted({line.team for line in lines}):
            own = [line for line in lines if line.team == team_id]
            if verdict is Verdict.STRUCK:
                moves = tuple(Move(line.player, line, None) for line in own)
                ruling = Amendment(Kind.ENTRY, call.actor, now, moves, note=note)
            else:
                ruling = Amendment(Kind.CONFIRMATION, call.actor, now, (), frozenset(line.player for line in own))
            after = after.with_sheet(team_id, amended(game.sheet(team_id), ruling))
        unsettled = [each for each in here if not each.verdict]
        settled = [
            replace(each, players=named, verdict=verdict, judge=call.actor)
            for each in unsettled or [Dispute(street, call.actor, now, note)]
        ]
        disputes = (*(each for each in game.play.disputes if each not in unsettled), *settled)
        details = {"round": round_number, "street": street, "players": named}
        return Change(after.with_play(replace(game.play, disputes=disputes)), f"dispute_{verdict}", details, note)

    return change_game(call, decide)


def _chosen(lines: list[Placement], players: Sequence[str], street: str) -> list[Placement]:
    for player in players:
        if all(line.player != player for line in lines):
            raise InvalidError("not_in_street", player=player, street=street)
    return [line for line in lines if line.player in players]
