"""A link is issued to one more adult, or after a dead or lost phone shown again or replaced."""

from dataclasses import replace

from app.models.access import Access, Actor, Role
from app.models.game import Game
from app.refusals import ConflictError, ForbiddenError, InvalidError
from app.services.access.permissions import CAPTAINS_AND_OFFICIALS, OFFICIALS, ORGANISERS, only, require_role
from app.services.access.tokens import access_of, new_access, with_link
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change

# Of each role.
MAX_ADULTS = 30


@only(CAPTAINS_AND_OFFICIALS)
def show_link(call: Call, holder: Actor) -> Access:
    """Logged, because a team's link opens its secret plans. A captain may see only its own team's."""
    _require_own(call.actor, holder)

    def decide(game: Game, _now: float) -> Decision:
        access_of(game, holder)
        return Change(game, "link_shown", {"holder": str(holder)})

    return access_of(change_game(_about(call, holder), decide), holder)


@only(CAPTAINS_AND_OFFICIALS)
def reissue(call: Call, holder: Actor) -> Access:
    """The old link and its typed code stop working, on every phone that has them. A captain's are its players'."""
    if holder.role is not Role.PLAYER:
        require_role(call.actor, OFFICIALS)
    _require_own(call.actor, holder)

    def decide(game: Game, _now: float) -> Decision:
        old = access_of(game, holder)
        return Change(with_link(game, new_access(holder, old.name), old), "link_reissued", {"holder": str(holder)})

    return access_of(change_game(_about(call, holder), decide), holder)


@only(ORGANISERS)
def issue(call: Call, role: Role, name: str) -> Access:
    """For one more referee or marshal. Asked again with the same name, it gives the same link."""

    def named(game: Game) -> Access | None:
        return next((each for each in game.links if each.actor.role is role and _is_named(each, name)), None)

    def decide(game: Game, _now: float) -> Decision:
        if named(game):
            return None
        seats = [int(each.actor.seat) for each in game.links if each.actor.role is role]
        if len(seats) >= MAX_ADULTS:
            raise InvalidError("too_many_adults", limit=MAX_ADULTS)
        holder = Actor(role, str(min(set(range(1, MAX_ADULTS + 1)) - set(seats))))
        return Change(with_link(game, new_access(holder, name)), "link_issued", {"holder": str(holder)})

    issued = named(change_game(replace(call, request_key=None), decide))
    assert issued
    return issued


@only(ORGANISERS)
def name_holder(call: Call, holder: Actor, name: str) -> Game:
    """A referee's or a marshal's link stays as it is."""

    def decide(game: Game, _now: float) -> Decision:
        old = access_of(game, holder)
        if old.name == name:
            return None
        if name and any(each.actor.role is holder.role and _is_named(each, name) for each in game.links if each != old):
            raise ConflictError("adult_twice", name=name)
        return Change(with_link(game, replace(old, name=name), old), "link_named", {"holder": str(holder)})

    return change_game(call, decide)


def _is_named(access: Access, name: str) -> bool:
    return access.name.casefold() == name.casefold()


def _require_own(actor: Actor, holder: Actor) -> None:
    if actor.role not in OFFICIALS and actor.team != holder.team:
        raise ForbiddenError("other_team")


def _about(call: Call, holder: Actor) -> Call:
    """Or the key of any earlier request would pass for a resend, and fetch the link with no line in the log."""
    return replace(call, request_key=call.request_key and f"link of {holder}:{call.request_key}")
