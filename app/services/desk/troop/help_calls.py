"""A child calls for help. The call stands on every page of the desk until a referee answers it."""

from collections.abc import Iterable
from dataclasses import replace

from app.models.game import Game
from app.models.help_call import HelpCall
from app.refusals import NotFoundError, TooManyError
from app.rules.placement import Placement
from app.services.access.permissions import OFFICIALS, PLAYERS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.services.round.witness.accounts import last_lines

# Between two answers of a referee. A call itself is never refused.
MAX_WITHDRAWALS = 2


@only(PLAYERS)
def call_for_help(call: Call) -> Game:
    """At any moment, and from a child who has left too. While one call stands, another adds nothing."""
    player = call.actor.seat

    def decide(game: Game, _now: float) -> Decision:
        if any(not each.is_withdrawn for each in _unanswered(game, player)):
            return None
        number = max((each.number for each in game.play.help_calls), default=0) + 1
        made = _with_last_orders(game, HelpCall(number, player, call.arrived_at, call.made_at))
        kept = (each for each in game.play.help_calls if not (each.answered_by and _is_from(game, each, player)))
        return Change(_with_calls(game, [*kept, made]), "help_called", {"players": [player]})

    return change_game(call, decide)


@only(PLAYERS)
def withdraw_call(call: Call) -> Game:
    """The desk goes on showing it, as taken back, since a referee may want to ask."""
    player = call.actor.seat

    def decide(game: Game, _now: float) -> Decision:
        own = _unanswered(game, player)
        if not own or own[-1].is_withdrawn:
            return None
        if len(own) > MAX_WITHDRAWALS:
            raise TooManyError("help_stands")
        calls = (replace(each, is_withdrawn=True) if each is own[-1] else each for each in game.play.help_calls)
        return Change(_with_calls(game, calls), "help_withdrawn", {"players": [player]})

    return change_game(call, decide)


@only(OFFICIALS)
def answer_call(call: Call, number: int) -> Game:
    """And the same child's earlier calls, but none that the referee has yet to see."""

    def decide(game: Game, now: float) -> Decision:
        chosen = next((each for each in game.play.help_calls if each.number == number), None)
        if chosen is None:
            raise NotFoundError("no_such_entry")
        if chosen.answered_by:
            return None
        player, answered = game.current_id(chosen.player), replace(chosen, answered_by=call.actor, answered_at=now)
        kept = (each for each in game.play.help_calls if each.number >= number or not _is_from(game, each, player))
        calls = (answered if each is chosen else each for each in kept)
        return Change(_with_calls(game, calls), "help_answered", {"players": [player]})

    return change_game(call, decide)


def _is_from(game: Game, help_call: HelpCall, player: str) -> bool:
    return game.current_id(help_call.player) == player


def _unanswered(game: Game, player: str) -> list[HelpCall]:
    return [each for each in game.play.help_calls if not each.answered_by and _is_from(game, each, player)]


def _with_calls(game: Game, calls: Iterable[HelpCall]) -> Game:
    return game.with_play(replace(game.play, help_calls=tuple(calls)))


def _with_last_orders(game: Game, made: HelpCall) -> HelpCall:
    """A child who "did not arrive" may be the very one who is lost, so a withdrawn line counts too."""
    rounds: dict[int, Iterable[Placement]] = {
        game.round: [line for team in game.teams for line in last_lines(game.sheet(team.id)).values()],
        game.round - 1: game.last.placements if game.last else (),
    }
    for number, lines in rounds.items():
        if own := next((line for line in lines if game.current_id(line.player) == made.player), None):
            squad = (line for line in lines if (line.team, line.street) == (own.team, own.street) and line is not own)
            return replace(made, round=number, street=own.street, mates=tuple(line.player for line in squad))
    return made
