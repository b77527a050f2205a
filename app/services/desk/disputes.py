"""Disputes about the time, or about who was in a street (T3)."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from app.models.access import Actor, Role
from app.models.desk import Dispute, Verdict
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Move
from app.refusals import ConflictError, InvalidError, TooManyError
from app.rules.placement import Placement, team_of
from app.rules.resolve import Result
from app.services.access.permissions import OFFICIALS, TEAMS_AND_OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round
from app.services.round.preview import all_placements, counted_placements, outcome_of
from app.services.round.sheet_changes import amended, require_well_formed
from app.services.round.witness.accounts import last_lines

MAX_PER_PERSON = 40


def lines_in(game: Game, street: str) -> list[Placement]:
    game.require_street(street)
    return [line for line in all_placements(game) if line.street == street]


def struck_from(game: Game, street: str) -> list[Placement]:
    """The lines that a verdict on this street took out, of those who stand nowhere now."""
    named = {player for each in game.play.disputes if each.street == street and each.verdict for player in each.players}
    named -= {line.player for line in all_placements(game)}
    moves = (
        move for team in game.teams for each in game.sheet(team.id).amendments if each.counts for move in each.moves
    )
    lines = {move.player: move.before for move in moves if move.before and move.before.street == street}
    return [line for player, line in lines.items() if player in named]


def with_and_without(game: Game, street: str, players: Collection[str]) -> tuple[Result, Result]:
    in_question = [line for line in (*lines_in(game, street), *struck_from(game, street)) if line.player in players]
    others = [line for line in counted_placements(game) if line not in in_question]
    return outcome_of(game, [*others, *in_question]), outcome_of(game, others)


def dispute_version(game: Game, street: str) -> int:
    """How many verdicts the street has had in this round."""
    return sum(each.street == street and each.verdict is not None for each in game.play.disputes)


@only(TEAMS_AND_OFFICIALS)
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
        if call.actor.role is Role.PLAYER:
            _require_first_objection(game, call.actor, street)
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
        latest = here[-1] if here and all(each.verdict for each in here) else None
        if latest and (latest.players, latest.verdict) == (named, verdict) and _holds(game, latest):
            return None
        is_stale = base_version is not None and base_version != dispute_version(game, street)
        # With nobody ticked and nothing open, it would pass for the opposite verdict and change nothing.
        if is_stale or (latest and latest.verdict is not verdict and not named):
            judge = next((each.judge for each in reversed(here) if each.judge), call.actor)
            raise ConflictError("dispute_settled", actor=judge, version=dispute_version(game, street))
        present = lines_in(game, street)
        lines = _chosen([*present, *struck_from(game, street)], named, street)
        if verdict is Verdict.STRUCK and not lines:
            raise InvalidError("nobody_in_question")
        after = game
        for team_id in sorted({line.team for line in lines}):
            own = [line for line in lines if line.team == team_id]
            if verdict is Verdict.STRUCK:
                moves, confirms = tuple(Move(line.player, line, None) for line in own if line in present), []
            else:
                moves, confirms = tuple(Move(line.player, None, line) for line in own if line not in present), own
            kind, counted = Kind.ENTRY if moves else Kind.CONFIRMATION, frozenset(line.player for line in confirms)
            if moves or counted:
                sheet = amended(game.sheet(team_id), Amendment(kind, call.actor, now, moves, counted, note=note))
                require_well_formed(game, team_id, sheet.placements)
                after = after.with_sheet(team_id, sheet)
        ruling = Dispute(street, call.actor, now, note, named, verdict, call.actor)
        details = {"round": round_number, "street": street, "players": named}
        return Change(_with_verdict(after, ruling, closes=True), f"dispute_{verdict}", details, note)

    return change_game(call, decide)


def with_verdicts_following(game: Game, moves: Iterable[Move], call: Call) -> Game:
    """After a verdict's entry is undone or redone, so that no team is told of a verdict that no longer holds."""
    moved = {move.player for move in moves}
    latest = {each.street: each for each in game.play.disputes if each.verdict and moved.intersection(each.players)}
    for each in latest.values():
        here = {line.player for line in lines_in(game, each.street)}
        verdict = Verdict.COUNTED if here.issuperset(each.players) else Verdict.STRUCK
        if verdict is not each.verdict:
            ruling = Dispute(each.street, call.actor, call.arrived_at, "", each.players, verdict, call.actor)
            game = _with_verdict(game, ruling, closes=False)
    return game


def _require_first_objection(game: Game, player: Actor, street: str) -> None:
    """A squad objects about its own street, and one objection is enough to call a referee."""
    line = last_lines(game.sheet(team_of(player.seat))).get(player.seat)
    if line is None or line.street != street:
        raise InvalidError("not_your_street", street=street)
    by_squad = (each for each in game.play.disputes if each.by.role is Role.PLAYER and each.by.team == player.team)
    if any(each.street == street for each in by_squad):
        raise ConflictError("already_objected")


def _holds(game: Game, settled: Dispute) -> bool:
    here = {line.player for line in lines_in(game, settled.street)}
    if settled.verdict is Verdict.STRUCK:
        return here.isdisjoint(settled.players)
    return all(player in here and player in game.sheet(team_of(player)).confirmed for player in settled.players)


def _with_verdict(game: Game, ruling: Dispute, *, closes: bool) -> Game:
    """It answers the street's open disputes if it `closes` them, and anew any team's about the same people."""

    def answered(dispute: Dispute) -> Dispute:
        return replace(dispute, players=ruling.players, verdict=ruling.verdict, judge=ruling.judge)

    def is_overruled(dispute: Dispute) -> bool:
        is_same_matter = dispute.street == ruling.street and not set(dispute.players).isdisjoint(ruling.players)
        return bool(dispute.by.team and dispute.verdict and is_same_matter)

    unsettled = [each for each in game.play.disputes if closes and each.street == ruling.street and not each.verdict]
    others = (answered(each) if is_overruled(each) else each for each in game.play.disputes if each not in unsettled)
    return game.with_play(replace(game.play, disputes=(*others, *(list(map(answered, unsettled)) or [ruling]))))


def _chosen(lines: list[Placement], players: Sequence[str], street: str) -> list[Placement]:
    for player in players:
        if all(line.player != player for line in lines):
            raise InvalidError("not_in_street", player=player, street=street)
    return [line for line in lines if line.player in players]
