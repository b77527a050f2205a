"""A dead or lost phone: a link is shown again, or replaced."""

from dataclasses import replace

from app.models.access import Access, Actor
from app.models.game import Game
from app.refusals import ForbiddenError
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, OFFICIALS, only
from app.services.access.tokens import access_of, new_access
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change


@only(CAPTAINS_AND_OFFICIALS)
def show_link(call: Call, holder: Actor) -> Access:
    """Logged, because a team's link opens its secret plans. A captain may see only its own team's."""
    if call.actor.role not in OFFICIALS and call.actor.team != holder.team:
        raise ForbiddenError("other_team")

    def decide(game: Game, _now: float) -> Decision:
        access_of(game, holder)
        return Change(game, "link_shown", {"holder": str(holder)})

    return access_of(change_game(_about(call, holder), decide), holder)


@only(OFFICIALS)
def reissue(call: Call, holder: Actor) -> Access:
    """The old link and its typed code stop working, on every phone that has them."""

    def decide(game: Game, _now: float) -> Decision:
        old = access_of(game, holder)
        accesses = tuple(new_access(holder) if each is old else each for each in game.accesses)
        return Change(replace(game, accesses=accesses), "link_reissued", {"holder": str(holder)})

    return access_of(change_game(_about(call, holder), decide), holder)


def _about(call: Call, holder: Actor) -> Call:
    """Or the key of any earlier request would pass for a resend, and fetch the link with no line in the log."""
    return replace(call, request_key=call.request_key and f"link of {holder}:{call.request_key}")
