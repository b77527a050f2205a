"""Who stood in a street at the fight, by those who were there."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import Field

from app.models.access import Role
from app.reading import Identifier
from app.services.core.games import Call
from app.services.core.input_shapes import Input, Versioned
from app.services.desk.settling_conflicts import settle_conflict
from app.services.round.witness.sightings import give_sighting
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiReferee, Bearer, api_call

router = game_router("/rounds/{number}")

MOST_PEOPLE = 200


async def _witness(request: Request, game_id: str, bearer: Bearer) -> Call:
    return await api_call(request, game_id, bearer, Role.PLAYER, Role.CAPTAIN, Role.MARSHAL, Role.REFEREE)


class SightingInput(Input):
    street: Identifier
    seen: list[Identifier] = Field(max_length=MOST_PEOPLE, description="Everyone who stood there, of all teams.")
    team: Identifier | None = Field(default=None, description="For a referee who enters that team's slip.")


class Settlement(Versioned):
    street: Identifier
    stood: list[Identifier] = Field(max_length=MOST_PEOPLE, description="Everyone who really stood there.")


@router.post("/sightings", response_model_exclude_unset=True)
def sight(call: Annotated[Call, Depends(_witness)], number: int, body: SightingInput) -> GameState:
    """A squad's is its report, and a later, different one waits for a referee. It never strikes a rival."""
    return answer(call, give_sighting(call, number, body.street, body.seen, body.team))


@router.post("/settlements", response_model_exclude_unset=True)
def settle(call: ApiReferee, number: int, body: Settlement) -> GameState:
    """Ends one of the `conflicts`."""
    return answer(call, settle_conflict(call, number, body.street, body.stood, body.base_version))
