"""Whatever a phone says about a round that is over, or about a fight that no longer counts, is kept for the desk."""

from collections.abc import Callable
from dataclasses import replace

from app.models.access import Role
from app.models.desk import Retake
from app.models.game import Game
from app.models.late_message import Content, LateMessage
from app.refusals import ConflictError, NotFoundError
from app.rules.placement import find_fault
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change
from app.services.round.sheet_changes import require_own_team

# In a whole game.
MAX_PER_SENDER = 30
# Of one round. Children tap more than captains do.
MAX_PER_PLAYER = 3


def fight_was_replaced(game: Game, call: Call) -> bool:
    """A phone without signal takes the fight to be on time, and hears of no pause, postponement or void."""
    clock = game.clock
    if call.fight_at is None:
        return game.play.retake is Retake.VOIDED and not clock.sealed
    return call.fight_at < clock.fight_at or (clock.is_paused and not clock.sealed)


def change_round(
    call: Call,
    round_number: int,
    team_id: str | None,
    content: Content,
    decide: Callable[[Game, float], Decision],
    is_outdated: Callable[[Game, Call], bool] = fight_was_replaced,
) -> Game:
    """`change_game` for a message about one round, for a team or for none.

    If it comes too late, `content` is kept and the call is refused.
    """

    def decide_or_keep(game: Game, now: float) -> Decision:
        if team_id is not None:
            require_own_team(game, call.actor, team_id)
        if call.actor.role in OFFICIALS or round_number < 1:
            return decide(game, now)
        if game.is_finished and round_number <= game.round:
            refusal = ConflictError("game_over")
        elif round_number < game.round or (call.fight_at and round_number == game.round + 1):
            refusal = ConflictError("wrong_round", round=round_number, current=game.round)
        elif round_number == game.round and is_outdated(game, call):
            refusal = ConflictError("fight_replaced", round=round_number)
        else:
            return decide(game, now)
        return _kept(game, LateMessage(content, round_number, call.actor, call.arrived_at, call.made_at), refusal)

    return change_game(call, decide_or_keep)


@only(OFFICIALS)
def mark_seen(call: Call, number: int) -> Game:
    """Late messages count from 1."""

    def decide(game: Game, _now: float) -> Decision:
        kept = list(game.play.late_messages)
        if not 1 <= number <= len(kept):
            raise NotFoundError("no_such_entry")
        message = kept[number - 1]
        if message.is_seen:
            return None
        kept[number - 1] = replace(message, is_seen=True)
        details = {"round": message.round, "holder": str(message.by)}
        return Change(game.with_play(replace(game.play, late_messages=tuple(kept))), "late_message_seen", details)

    return change_game(call, decide)


def _kept(game: Game, message: LateMessage, refusal: ConflictError) -> Decision:
    """The refusal says that the referees can read the message only if they can."""
    content = message.content
    own = [each for each in game.play.late_messages if each.by == message.by]
    if any((each.round, each.content) == (message.round, content) for each in own):
        raise refusal.inside("kept_for_referees")
    is_flood = message.by.role is Role.PLAYER and sum(each.round == message.round for each in own) >= MAX_PER_PLAYER
    if is_flood or len(own) >= MAX_PER_SENDER or not _is_readable(game, content) or _was_published(game, message):
        raise refusal
    after = game.with_play(replace(game.play, late_messages=(*game.play.late_messages, message)))
    details = {"round": message.round, "street": content.street, "players": content.players}
    return Change(after, f"too_late_{content.kind}", details, content.note, refusal.inside("kept_for_referees"))


def _is_readable(game: Game, content: Content) -> bool:
    players = {player.id for team in game.teams for player in team.players}
    return (
        players.issuperset(content.players)
        and (content.street is None or content.street in game.town.street_names)
        and find_fault(content.placements, game.town.board, players) is None
    )


def _was_published(game: Game, message: LateMessage) -> bool:
    """A plan that a referee accepted is no news when its phone, which never heard back, sends it again."""
    if message.content.kind != "plan" or game.last is None or game.last.result.round != message.round:
        return False
    ran = {replace(line, hypnotises=None) for line in game.last.placements if line.team == message.by.team}
    return ran == set(message.content.placements)
