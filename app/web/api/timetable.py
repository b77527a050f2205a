"""A referee changes the timetable of a game under way."""

from pydantic import Field, StrictBool

from app.reading import Identifier, Remark
from app.services.core.input_shapes import Input, Reasoned, RoundNumber
from app.services.desk import game_length, timetable
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiReferee

router = game_router()


class Pause(Input):
    reason: Remark = ""


class Postponement(Input):
    fight_at: float | None = Field(default=None, description="The `next_fight_at` to move, so that it moves once.")


class Length(Input):
    rounds: RoundNumber
    events: dict[RoundNumber, Identifier] | None = Field(default=None, description="Replaces those still to come.")


class End(Reasoned):
    as_last_round: StrictBool = Field(default=True, description="Scores the last published map as a last round.")


@router.post("/pause", response_model_exclude_unset=True)
def pause(call: ApiReferee, body: Pause | None = None) -> GameState:
    """No fight happens and no report window closes until the game is resumed."""
    return answer(call, timetable.pause(call, body.reason if body else ""))


@router.post("/resume", response_model_exclude_unset=True)
def resume(call: ApiReferee) -> GameState:
    """The next fight is on the first mark at least two thirds of a round away."""
    return answer(call, timetable.resume(call))


@router.post("/postpone", response_model_exclude_unset=True)
def postpone(call: ApiReferee, body: Postponement | None = None) -> GameState:
    """Moves the next fight by one round's time."""
    return answer(call, timetable.postpone(call, body.fight_at if body else None))


@router.post("/rounds/{number}/void", response_model_exclude_unset=True)
def void(call: ApiReferee, number: int, body: Reasoned) -> GameState:
    """A fought round is played again from blank sheets."""
    return answer(call, timetable.void_round(call, number, body.reason))


@router.put("/length", response_model_exclude_unset=True)
def set_length(call: ApiReferee, body: Length) -> GameState:
    """The last round's points move with the end. A special round that would fall off it gets 422."""
    return answer(call, game_length.set_length(call, body.rounds, body.events))


@router.post("/end", response_model_exclude_unset=True)
def end(call: ApiReferee, body: End) -> GameState:
    """Ends the game now. The unpublished round does not count."""
    return answer(call, game_length.end_now(call, body.reason, as_last_round=body.as_last_round))


@router.post("/carry-on", response_model_exclude_unset=True)
def carry_on(call: ApiReferee) -> GameState:
    """Undoes an early end."""
    return answer(call, game_length.carry_on(call))
