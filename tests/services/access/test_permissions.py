"""Every action of a street game names its roles, and refuses the others before it looks at anything."""

import inspect

import pytest

from app.models.access import Actor, Role
from app.refusals import ForbiddenError
from app.resources import modules_in
from app.services.core.games import Call, change_game
from app.services.desk.publishing import publish
from app.services.round.late_messages import change_round
from app.web.http.paths import desk, home_of


def takes_a_call(function):
    first = next(iter(inspect.signature(function).parameters.values()), None)
    return first is not None and first.annotation is Call


ACTIONS = [
    function
    for module in modules_in("app.services")
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_") and takes_a_call(function)
]


def test_every_action_names_its_roles_and_refuses_the_rest():
    assert publish in ACTIONS
    actions = [action for action in ACTIONS if action not in (change_game, change_round)]
    assert [action.__name__ for action in actions if not hasattr(action, "roles")] == [], "give these an @only(...)"
    for action in actions:
        for role in {*Role, "a role of next year"} - action.roles:
            with pytest.raises(ForbiddenError):
                action(Call(None, "game", Actor(role, "1"), 0))


def test_only_a_referee_is_at_home_at_the_desk():
    assert [role for role in Role if home_of("game", Actor(role, "red/1")) == desk("game")] == [Role.REFEREE]
