"""Who may do what. Each action names its roles with `@only(...)`; any other role, a new one included, is refused."""

from collections.abc import Callable, Set
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from app.models.access import Actor, Role
from app.refusals import ForbiddenError
from app.services.core.games import Call

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Action = Callable[Concatenate[Call, Arguments], Answer]

# They publish, correct and run the clock, for any team. The organiser and the server do so in a rehearsal or the demo.
OFFICIALS = frozenset({Role.REFEREE, Role.ORGANISER, Role.SYSTEM})
# They set a game up, rehearse, copy and delete it.
ORGANISERS = frozenset({Role.ORGANISER, Role.SYSTEM})
# They place, report and ask. `require_own_team` keeps a captain to its own team.
CAPTAINS_AND_OFFICIALS = OFFICIALS | {Role.CAPTAIN}
# They pick and object too, a player for its own squad alone.
TEAMS_AND_OFFICIALS = CAPTAINS_AND_OFFICIALS | {Role.PLAYER}
# They say who stood in a street.
WITNESSES = TEAMS_AND_OFFICIALS | {Role.MARSHAL}
PLAYERS = frozenset({Role.PLAYER})


def require_role(actor: Actor, roles: Set[Role]) -> None:
    if actor.role not in roles:
        raise ForbiddenError("referee_only" if Role.REFEREE in roles and roles <= OFFICIALS else "role_not_allowed")


def only(roles: Set[Role]) -> Callable[[Action[Arguments, Answer]], Action[Arguments, Answer]]:
    def guard(action: Action[Arguments, Answer]) -> Action[Arguments, Answer]:
        @wraps(action)
        def guarded(call: Call, *arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
            require_role(call.actor, roles)
            return action(call, *arguments, **named)

        vars(guarded)["roles"] = frozenset(roles)
        return cast("Action[Arguments, Answer]", guarded)

    return guard
