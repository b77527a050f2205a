"""A referee says which account of a street is true."""

from collections.abc import Iterable
from dataclasses import replace

from app.models.game import Game
from app.models.sheet import Amendment, Kind, Move, moves_between
from app.models.sighting import StreetRuling
from app.refusals import ConflictError, InvalidError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.desk.judging_reports import with_amendment_undone
from app.services.round.preview import counted_placements, street_version
from app.services.round.sheet_changes import amended, require_well_formed
from app.services.round.witness.accounts import accounts_of
from app.services.round.witness.conflicts import lines_if


@only(OFFICIALS)
def settle_conflict(
    call: Call, round_number: int, street: str, stood: Iterable[str], base_version: int | None = None
) -> Game:
    """Exactly these people stood there. Those who were recorded elsewhere, or withdrawn, bring their cards."""
    people = frozenset(stood)

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        game.require_street(street)
        heard = frozenset(account.key for account in accounts_of(game))
        counted = {line.player for line in counted_placements(game) if line.street == street}
        latest = _latest_ruling(game, street)
        if latest and latest.stood == people == counted and latest.heard >= heard:
            return None
        if base_version is not None and base_version != street_version(game, street):
            raise ConflictError("street_changed", street=street)
        lines = lines_if(game, street, people)
        if cardless := sorted(people - {line.player for line in lines}):
            raise InvalidError("card_missing", player=cardless[0])
        after, entries, moves = game, [], list[Move]()
        for team in game.teams:
            sheet, own = game.sheet(team.id), [line for line in lines if line.team == team.id]
            others = [line for line in sheet.placements if line.street != street and line.player not in people]
            entry = Amendment(
                Kind.ENTRY,
                call.actor,
                now,
                moves_between(sheet.placements, [*others, *own]),
                frozenset(line.player for line in own),
            )
            if entry.moves or entry.confirms:
                require_well_formed(game, team.id, [*others, *own])
                after = after.with_sheet(team.id, amended(sheet, entry))
                entries.append((team.id, len(sheet.amendments) + 1))
                moves += entry.moves
        ruling = StreetRuling(round_number, street, people, heard, call.actor, now, tuple(entries))
        after = after.with_play(replace(game.play, street_rulings=(*game.play.street_rulings, ruling)))
        details = {"round": round_number, "street": street, "moves": moves, "seen": sorted(people)}
        return Change(after, "conflict_settled", details)

    return change_game(call, decide)


@only(OFFICIALS)
def unsettle_conflict(call: Call, round_number: int, street: str, base_version: int | None = None) -> Game:
    """Undoes the street's latest ruling, with the entries that it made."""

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        ruling = _latest_ruling(game, street)
        if ruling is None:
            return None
        if base_version is not None and base_version != street_version(game, street):
            raise ConflictError("street_changed", street=street)
        for team_id, number in ruling.entries:
            game = with_amendment_undone(game, team_id, number, call, now)
        left = tuple(each for each in game.play.street_rulings if each is not ruling)
        details = {"round": round_number, "street": street, "about": "conflict_settled"}
        return Change(game.with_play(replace(game.play, street_rulings=left)), "undone", details)

    return change_game(call, decide)


def _latest_ruling(game: Game, street: str) -> StreetRuling | None:
    newest_first = reversed(game.play.street_rulings)
    return next((each for each in newest_first if (each.round, each.street) == (game.round, street)), None)
