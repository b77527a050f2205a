"""Knowing where the children are: a roll call, and for an emergency where each was last sent."""

from dataclasses import dataclass, replace
from itertools import takewhile

from app.models.desk import RollCall
from app.models.game import Game
from app.models.setup import Player
from app.refusals import ConflictError, InvalidError
from app.rules.placement import team_of
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.services.round.sheet_changes import require_own_team
from app.store import games, log


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """`sent` is the latest streets, newest first, each with its round. Cards stay secret."""

    player: Player
    sent: tuple[tuple[int, str], ...]


def people_out(game: Game, team_id: str) -> list[Player]:
    """Those of this round and of the next, so that nobody who is leaving or joining is forgotten."""
    rounds = (game.round, game.round + 1)
    here = (player for team in game.teams for player in team.players if any(map(player.tenure.covers, rounds)))
    children = {game.current_id(player.id) for player in here}
    return [player for player in game.team(team_id).players if player.id in children]


@only(OFFICIALS)
def start_roll_call(call: Call) -> Game:
    def decide(game: Game, now: float) -> Decision:
        if game.play.roll_call:
            return None
        return Change(game.with_play(replace(game.play, roll_call=RollCall(now))), "roll_call_started")

    return change_game(call, decide)


@only(CAPTAINS_AND_OFFICIALS)
def mark_present(call: Call, players: list[str], *, present: bool = True) -> Game:
    """A captain may answer for its own team."""

    def decide(game: Game, _now: float) -> Decision:
        for player in players:
            require_own_team(game, call.actor, team_of(player))
            child = game.current_id(player)
            if all(each.id != child for each in people_out(game, team_of(child))):
                raise InvalidError("unknown_player", name=player)
        roll = game.play.roll_call
        if roll is None:
            raise ConflictError("no_roll_call")
        children = set(map(game.current_id, players))
        marked = roll.present | children if present else roll.present - children
        if marked == roll.present:
            return None
        play = replace(game.play, roll_call=replace(roll, present=marked))
        details = {"players": list(dict.fromkeys(players))}
        return Change(game.with_play(play), "marked_present" if present else "marked_missing", details)

    return change_game(call, decide)


@only(OFFICIALS)
def end_roll_call(call: Call) -> Game:
    def decide(game: Game, _now: float) -> Decision:
        roll = game.play.roll_call
        if roll is None:
            return None
        missing = [each.id for team in game.teams for each in people_out(game, team.id) if each.id not in roll.present]
        return Change(game.with_play(replace(game.play, roll_call=None)), "roll_call_ended", {"players": missing})

    return change_game(call, decide)


@only(OFFICIALS)
def look_for_players(call: Call, reason: str = "") -> dict[str, list[Whereabouts]]:
    """By team. It shows plans that are still secret, so the look is logged first."""
    # A resend is a new look, since it shows the plans as they are then.
    game = change_game(replace(call, request_key=None), lambda game, _now: Change(game, "looked", reason=reason))
    with call.backend.database.reading() as connection:
        rounds = {each.result.round: list(each.placements) for each in games.publications(connection, game.id)}
        entries = list(takewhile(lambda each: each.action != "reset", reversed(log.entries(connection, game.id))))[::-1]
    sent = {(number, line.player): line.street for number, lines in rounds.items() for line in lines}
    sent = _ever_sent(entries) | sent
    sent |= {
        (number, line.player): line.street for (number, _), sheet in game.sheets.items() for line in sheet.placements
    }
    now_called = {player: game.current_id(player) for _, player in sent}
    latest_first = sorted(
        ((number, now_called[player], street) for (number, player), street in sent.items()), reverse=True
    )
    return {
        team.id: [
            Whereabouts(player, tuple((number, street) for number, who, street in latest_first if who == player.id)[:2])
            for player in people_out(game, team.id)
        ]
        for team in game.teams
    }


def _ever_sent(entries: list[log.Entry]) -> dict[tuple[int, str], str]:
    """Whoever "did not arrive", or ran in a voided round, is on no sheet any more, and may be the missing one."""
    sent: dict[tuple[int, str], str] = {}
    plans: dict[tuple[int, str], dict[tuple[int, str], str]] = {}
    for entry in entries:
        number = entry.details.get("round", 0)
        lines = entry.details.get("placements") or entry.details.get("discarded") or []
        stands = {(number, line["player"]): line["street"] for line in lines}
        if entry.action == "placed":
            plans[number, entry.details["team"]] = stands
        elif entry.action == "voided":
            sent |= {key: street for plan in plans.values() for key, street in plan.items()} | stands
            plans.clear()
    return sent | {key: street for plan in plans.values() for key, street in plan.items()}
