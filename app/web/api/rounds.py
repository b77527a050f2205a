"""Playing a round. Every write answers with the game as its caller may see it."""

from pydantic import Field, StrictBool

from app.reading import Identifier
from app.services.core.input_shapes import PlacementsInput, Versioned
from app.services.desk import publishing, timetable
from app.services.round import picks, placing
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiMember, ApiReferee
from app.web.http.rush import in_a_rush

router = game_router()


class Pick(Versioned):
    player: Identifier
    hypnotises: Identifier


class Publishing(Versioned):
    postpone: StrictBool = Field(default=True, description="If under a third of a round is left to the next fight.")


@router.post("/start", response_model_exclude_unset=True)
def start(call: ApiReferee) -> GameState:
    """Starts round 1 now."""
    return answer(call, timetable.start_now(call))


@in_a_rush(router.put("/rounds/{number}/placements/{team_id}", response_model_exclude_unset=True))
def place(call: ApiMember, number: int, team_id: str, body: PlacementsInput) -> GameState:
    """Replaces a team's placements: the team until the fight and legally, a referee until the publication."""
    return answer(call, placing.save_placements(call, number, team_id, body.to_placements(), body.base_version))


@router.post("/rounds/{number}/fight", response_model_exclude_unset=True)
def fight(call: ApiReferee, number: int) -> GameState:
    """Brings the fight forward to now."""
    return answer(call, timetable.fight_now(call, number))


@router.post("/rounds/{number}/picks", response_model_exclude_unset=True)
def pick(call: ApiMember, number: int, body: Pick) -> GameState:
    """After the fight, the Hypnotist's team or a referee records whom it picked."""
    return answer(call, picks.record_pick(call, number, body.player, body.hypnotises, body.base_version))


@in_a_rush(router.post("/rounds/{number}/publish", response_model_exclude_unset=True), is_save=False)
def publish(call: ApiReferee, number: int, body: Publishing | None = None) -> GameState:
    """Any time after the fight. A repeat changes nothing."""
    body = body or Publishing()
    return answer(call, publishing.publish(call, number, body.base_version, postpone=body.postpone))
