"""A referee's corrections, and the log."""

from pydantic import Field

from app.reading import Identifier, Sentence
from app.services.core.input_shapes import Reasoned, Versioned
from app.services.desk import corrections, open_questions, publishing
from app.services.views.desk.log import LogLine, read_log
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiReferee

router = game_router()


class Owner(Versioned):
    street: Identifier
    team: Identifier | None = Field(description="Null makes the street neutral.")
    reason: Sentence


class Points(Versioned):
    team: Identifier
    points: int = Field(ge=-corrections.MAX_POINTS, le=corrections.MAX_POINTS)
    reason: Sentence


class Closure(Reasoned):
    street: Identifier


@router.post("/rounds/{number}/reopen", response_model_exclude_unset=True)
def reopen(call: ApiReferee, number: int, body: Reasoned) -> GameState:
    """Takes back the latest publication, keeping its placements. Possible until the next fight."""
    return answer(call, publishing.reopen(call, number, body.reason))


@router.post("/corrections/owner", response_model_exclude_unset=True)
def set_owner(call: ApiReferee, body: Owner) -> GameState:
    """`base_version` is the number of `corrections` that the referee had seen."""
    return answer(call, corrections.set_owner(call, body.street, body.team, body.reason, body.base_version))


@router.post("/corrections/points", response_model_exclude_unset=True)
def adjust_points(call: ApiReferee, body: Points) -> GameState:
    """A bonus or a penalty. Send an `Idempotency-Key` header, so that a resend counts once."""
    return answer(call, corrections.adjust_points(call, body.team, body.points, body.reason, body.base_version))


@router.post("/corrections/close", response_model_exclude_unset=True)
def close_street(call: ApiReferee, body: Closure) -> GameState:
    """From the first round that has not been fought. Reverting it opens the street again."""
    return answer(call, corrections.close_street(call, body.street, body.reason))


@router.post("/corrections/{number}/revert", response_model_exclude_unset=True)
def revert(call: ApiReferee, number: int, body: Reasoned) -> GameState:
    """Undoes one of the `corrections`, counted from 1."""
    return answer(call, corrections.revert(call, number, body.reason))


@router.post("/questions/{number}", response_model_exclude_unset=True)
def let_result_stand(call: ApiReferee, number: int, body: Reasoned) -> GameState:
    """Answers one of the `questions`, by its id: the published result stands. Its team sees the reason."""
    return answer(call, open_questions.let_result_stand(call, number, body.reason))


@router.get("/log", response_model_exclude_defaults=True)
def log(call: ApiReferee) -> list[LogLine]:
    """Who did what, when and why, newest first."""
    return read_log(call.backend, call.game_id)
