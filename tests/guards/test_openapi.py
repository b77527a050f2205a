"""Schemathesis makes requests from the OpenAPI description, fitting and unfitting, and checks the answers against it."""

import requests
import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.access_rules import RULES, role_for
from tests.support.games import ok
from tests.support.junk import EFFORT, seeded
from tests.support.routes import every_route
from tests.support.worlds import World, fought, planning

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def try_operation(world, session, operation, route, statuses):
    role = "referee" if "referee" in RULES[str(route)] else role_for(route)
    headers = {name: value for name, value in world.headers(role).items() if name == "Authorization"}
    fitting = operation.as_strategy()
    unfitting = operation.as_strategy(schemathesis.GenerationMode.NEGATIVE) if operation.body else st.nothing()

    @seed(seeded(route).random())
    @settings(max_examples=4 * EFFORT, phases=[Phase.generate])
    @given(fitting | unfitting, st.integers(0, 9))
    def attempt(case, chance):
        # A made-up game would only ever give 404, and a made-up round 409.
        real = world.ask(route).places
        case.path_parameters.update({name: real[name] for name in real if chance < 8 or name == "game_id"})
        response = case.call(world.server.url, session, headers)
        case.validate_response(response, CHECKS)
        statuses.add(response.status_code)
        world.undo(route)

    attempt()


def test_the_api_answers_as_it_is_described(server):
    described = schemathesis.openapi.from_dict(ok(server.http.get("/openapi.json")).json())
    world, statuses = World(server), set()
    # A stream has no end to wait for.
    routes = [each for each in every_route() if each.path.startswith("/api/") and not each.path.endswith("/events")]
    with requests.Session() as session:
        session.trust_env = False
        for scene in [fought] if EFFORT == 1 else [fought, planning]:
            world.stage(scene)
            for route in routes:
                try_operation(world, session, described[route.path][route.method], route, statuses)
    assert {200, 404, 409, 422} <= statuses
