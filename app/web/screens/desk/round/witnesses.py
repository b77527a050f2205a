"""The desk's side of sightings: settling a conflict, entering one squad's slip, and the rules that reasons link to."""

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.services.desk.settling_conflicts import settle_conflict, unsettle_conflict
from app.services.round.witness.accounts import standing_sighting
from app.services.round.witness.sightings import enter_slip
from app.services.views.desk.referee import entry_view, referees_public_view
from app.web.auth.roles import Referee
from app.web.http import paths
from app.web.http.forms import Number, SquadSlip, Text, Texts
from app.web.live.screen import game_screen
from app.web.render.templates import go_to, notice
from app.words.rulebook import RULES

router = APIRouter(prefix="/games/{game_id}/desk")


@router.post("/rounds/{number}/settle")
def settle(call: Referee, number: int, street: Text, stood: Texts, base_version: Number) -> Response:
    settle_conflict(call, number, street, stood, base_version)
    return notice()


@router.post("/rounds/{number}/settle/undo")
def unsettle(call: Referee, number: int, street: Text, base_version: Number) -> Response:
    unsettle_conflict(call, number, street, base_version)
    return notice()


@router.get("/teams/{team_id}/slip")
def slip_page(request: Request, call: Referee, team_id: str, street: str) -> Response:
    def view(game: Game, now: float) -> object:
        game.require_street(street)
        entry, said = entry_view(game, team_id, now), standing_sighting(game.sheet(team_id), street)
        rivals = {
            team.id: [each.id for each in team.players_in(game.round)] for team in game.teams if team.id != team_id
        }
        return {
            "public": entry.public,
            "entry": entry,
            "street": street,
            "rivals": rivals,
            "seen": said.seen if said else (),
        }

    return game_screen(request, call.game_id, "desk/squad_slip", view, (team_id, street))


@router.post("/teams/{team_id}/rounds/{number}/slip")
def enter(
    request: Request,
    call: Referee,
    team_id: str,
    number: int,
    street: Text,
    lines: SquadSlip,
    seen: Texts,
    base_version: Number,
) -> Response:
    enter_slip(call, number, team_id, street, lines, seen, base_version)
    return go_to(request, paths.desk(call.game_id))


@router.get("/rules")
def rules_page(request: Request, call: Referee) -> Response:
    return game_screen(
        request,
        call.game_id,
        "desk/rules",
        lambda game, now: {"public": referees_public_view(game, now), "rules": RULES},
    )
