"""The captain's phone."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.services.core.input_shapes import PlacementsInput
from app.services.round.picks import record_pick
from app.services.round.placing import save_placements
from app.services.views.teams.captain import captain_view
from app.services.views.teams.sources import sources_for_team
from app.web.auth.roles import Captain
from app.web.http.forms import Number, Text
from app.web.http.rush import in_a_rush
from app.web.live.screen import game_screen
from app.web.render.error_answers import names_for
from app.web.render.script_data import receipt
from app.web.render.templates import notice

router = APIRouter(prefix="/games/{game_id}/teams/{team_id}")


@router.get("")
def captain_page(request: Request, call: Captain, team_id: str) -> Response:
    def sources(game: Game, now: float) -> object:
        return sources_for_team(game, team_id, now)

    def view(game: Game, now: float) -> object:
        return captain_view(game, team_id, now)

    return game_screen(request, call.game_id, "captain/page", view, sources=sources, is_made_ahead=True)


@in_a_rush(router.put("/rounds/{number}/placements"))
def save(request: Request, call: Captain, team_id: str, number: int, body: PlacementsInput) -> dict[str, Any]:
    game = save_placements(call, number, team_id, body.to_placements(), body.base_version)
    return receipt(game.sheet(team_id), game.round, names_for(request))


@router.post("/rounds/{number}/pick")
def pick(call: Captain, number: int, player: Text, hypnotises: Text, base_version: Number) -> Response:
    record_pick(call, number, player, hypnotises, base_version)
    return notice()
