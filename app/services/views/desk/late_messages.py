"""The messages that came too late, as referees may read them."""

from dataclasses import dataclass, replace

from app.models.game import Game
from app.models.late_message import LateMessage


@dataclass(frozen=True, slots=True)
class LateMessageView:
    number: int
    message: LateMessage
    # Its round is still to be fought, and the team may use the same plan, so the message lacks its placements.
    is_secret: bool


def late_messages_view(game: Game) -> tuple[LateMessageView, ...]:
    """Newest first."""
    listed = []
    for number, message in enumerate(game.play.late_messages, 1):
        is_secret = message.round >= game.next_unfought and bool(message.content.placements)
        shown = replace(message, content=replace(message.content, placements=())) if is_secret else message
        listed.append(LateMessageView(number, shown, is_secret))
    return tuple(reversed(listed))
