"""After the fight: reports, requests, picks that were never made, and disputes."""

from pydantic import Field, StrictBool

from app.models.desk import Verdict
from app.reading import Identifier, Remark
from app.services.core.input_shapes import Input, PlacementsInput, Versioned
from app.services.desk import disputes, judging_reports
from app.services.round import picks, reporting
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiMember, ApiReferee

router = game_router("/rounds/{number}")


class Report(Versioned):
    absent: list[Identifier] = Field(default=[], max_length=100, description="Who did not arrive.")
    street: Identifier | None = Field(default=None, description="One squad's street; the whole team if left out.")


class ChangeRequest(PlacementsInput):
    note: Remark = ""


class Ruling(Versioned):
    accept: StrictBool
    overrule: StrictBool = Field(default=False, description="Needed to reverse what is no longer pending.")


class Hypnotist(Input):
    player: Identifier


class Complaint(Input):
    street: Identifier
    note: Remark = ""


class Judgement(Complaint, Versioned):
    players: list[Identifier] = Field(default=[], max_length=200, description="The people in question.")
    verdict: Verdict


@router.post("/reports/{team_id}", response_model_exclude_unset=True)
def report(call: ApiMember, number: int, team_id: str, body: Report | None = None) -> GameState:
    """Withdraws the absent and confirms the rest. A team's late report waits for a referee."""
    body = body or Report()
    return answer(call, reporting.report(call, number, team_id, body.absent, body.street, body.base_version))


@router.post("/requests/{team_id}", response_model_exclude_unset=True)
def request_change(call: ApiMember, number: int, team_id: str, body: ChangeRequest) -> GameState:
    """Asks a referee to count these placements instead."""
    game = reporting.request_change(call, number, team_id, body.to_placements(), body.note, body.base_version)
    return answer(call, game)


@router.post("/amendments/{team_id}/{amendment}", response_model_exclude_unset=True)
def rule(call: ApiReferee, number: int, team_id: str, amendment: int, body: Ruling) -> GameState:
    """Accepts or refuses one of a team's `amendments`, counted from 1."""
    choice = {"accept": body.accept, "overrule": body.overrule}
    return answer(
        call, judging_reports.rule_on(call, number, team_id, amendment, **choice, base_version=body.base_version)
    )


@router.post("/lots", response_model_exclude_unset=True)
def draw_lots(call: ApiReferee, number: int, body: Hypnotist) -> GameState:
    """Draws a missing pick by lot."""
    return answer(call, picks.draw_lots(call, number, body.player))


@router.post("/lapses", response_model_exclude_unset=True)
def let_lapse(call: ApiReferee, number: int, body: Hypnotist) -> GameState:
    """Lets a missing pick go."""
    return answer(call, picks.let_lapse(call, number, body.player))


@router.post("/lapses/undo", response_model_exclude_unset=True)
def undo_lapse(call: ApiReferee, number: int, body: Hypnotist) -> GameState:
    """The pick is missing again."""
    return answer(call, picks.undo_lapse(call, number, body.player))


@router.post("/disputes", response_model_exclude_unset=True)
def raise_dispute(call: ApiMember, number: int, body: Complaint) -> GameState:
    """Asks a referee to look at who stood in a street in time."""
    return answer(call, disputes.raise_dispute(call, number, body.street, body.note))


@router.post("/verdicts", response_model_exclude_unset=True)
def settle_dispute(call: ApiReferee, number: int, body: Judgement) -> GameState:
    """Closes a street's disputes. `base_version` is how many verdicts it has had in this round."""
    game = disputes.settle_dispute(call, number, body.street, body.players, body.verdict, body.note, body.base_version)
    return answer(call, game)
