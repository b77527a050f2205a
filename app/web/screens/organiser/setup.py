"""The steps of a game's set-up, and the preview of a roster."""

from random import Random

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.models.setup import Team
from app.refusals import NotFoundError, RefusalError
from app.rules.clock import Phase
from app.services.core.games import read_game
from app.services.organising.rehearsal import as_set_up, can_reset
from app.services.organising.steps import Step, require_not_started, step_version, take_step, with_teams
from app.services.rosters.rows import clean
from app.services.rosters.seating import deal, seated
from app.services.teams.assembling import COLOURS
from app.web.auth.roles import GameOrganiser, game_of
from app.web.http import paths
from app.web.http.heavy_work import ONE_AT_A_TIME
from app.web.http.language import language_of
from app.web.render.error_answers import sentence
from app.web.render.templates import go_to, page
from app.web.setup_forms.answers import answer, timetable
from app.web.setup_forms.fields import Posted
from app.web.setup_forms.questions import fight_times, questions
from app.web.setup_forms.roster_table import ROLES, namesakes, shown_table
from app.web.setup_forms.untouched import keeping_numbers
from app.words.catalogue import LANGUAGES, translations
from app.words.names import Names
from app.words.organising import STEPS
from app.words.stand_ins import with_stand_ins_in
from app.words.terms import TEAM_NAMES

router = APIRouter(prefix=f"{paths.ORGANISER}/games/{{game_id}}/setup")


def step_path(game_id: str, step: Step) -> str:
    return f"{paths.organised(game_id)}/setup/{step}"


def _step(name: str) -> Step:
    if name not in STEPS:
        raise NotFoundError("no_such_page")
    return Step(name)


@router.get("/{name}")
def step_page(request: Request, call: GameOrganiser, name: str) -> Response:
    step, current = _step(name), read_game(call.backend, call.game_id)
    game, now = with_stand_ins_in(as_set_up(current), language_of(request)), call.backend.now()
    names = Names.of(game, language_of(request))
    context = {
        "step": step,
        "steps": STEPS,
        "game_id": game.id,
        "setup": game.setup,
        "clock": game.clock,
        "town": game.town,
        "names": names,
        "version": step_version(as_set_up(current), step),
        "is_locked": current.phase(now) is not Phase.WAITING,
        "is_rehearsal": current.setup.rehearsal is not None,
        "can_reset": can_reset(current, now),
    }
    return page(request, f"organiser/steps/{step}.html", context | questions(step, game, names, call.backend))


@router.post("/{name}")
def save_step(request: Request, call: GameOrganiser, fields: Posted, name: str) -> Response:
    """Goes on to the step that `next` names, or else to the following one. The checklist comes last."""
    step, owner = _step(name), game_of(request, call.game_id).owner
    take_step(call, step, fields.base_version, answer(step, fields, call.backend, owner))
    order = [*Step, "checklist"]
    wanted = fields.raw("next") or order[order.index(step) + 1]
    return go_to(request, step_path(call.game_id, Step(wanted)) if wanted in STEPS else paths.organised(call.game_id))


@router.post("/timetable/fights")
def preview_fights(request: Request, call: GameOrganiser, fields: Posted) -> dict[str, list[str]]:
    """When the fights would fall. Nothing is stored."""
    game = timetable(as_set_up(game_of(request, call.game_id)), fields, call.backend.now())
    return {"fights": fight_times(game, Names.of(game, language_of(request)))}


@router.post("/players/preview", dependencies=[ONE_AT_A_TIME])
def preview_roster(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    """Nothing is stored. The answer is the table, with a question about it or with a form that holds its roster."""
    game = read_game(call.backend, call.game_id)
    require_not_started(game, call.backend.now())
    shown = shown_table(fields, request)
    table = {"shown": shown, "columns": shown.columns, "roles": ROLES, "question": None}
    try:
        roster = shown.table.roster()
        teams = _seated(game, roster.teams or deal(roster.names, [team.name for team in game.teams], Random()))
    except RefusalError as refusal:
        return page(request, "organiser/roster_table.html", {**table, "question": sentence(request, refusal)})
    version = step_version(game, Step.PLAYERS)
    game = with_stand_ins_in(game, language_of(request))
    before = {team.id: team for team in game.teams}
    context = {
        **table,
        "teams": teams,
        "namesakes": namesakes(teams),
        "before": before,
        "removed": [team for team in game.teams if team.id not in {each.id for each in teams}],
        "is_dealt": not roster.teams,
        "action": step_path(game.id, Step.PLAYERS),
        "version": version,
    }
    return page(request, "organiser/roster_preview.html", context)


@router.post("/players/roster")
def use_roster(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    roster = {
        clean(name): [nickname for each in fields.texts(f"players-{index}") if (nickname := clean(each))]
        for index, name in enumerate(fields.texts("teams"))
    }

    def seat(game: Game) -> Game:
        return with_teams(game, keeping_numbers(game, _seated(game, roster)))

    take_step(call, Step.PLAYERS, fields.base_version, seat)
    return go_to(request, step_path(call.game_id, Step.PLAYERS))


def _seated(game: Game, roster: dict[str, list[str]]) -> list[Team]:
    colours = {translations(each).gettext(TEAM_NAMES[colour]): colour for each in LANGUAGES for colour in COLOURS}
    return seated(game.teams, roster, colours, game.rules)
