"""The organiser's list of games, and each game's page: its checklist, its links, and copying or deleting it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.models.access import Actor, Role
from app.models.game import Game
from app.refusals import InvalidError
from app.rules.clock import Phase
from app.services.access import typed_codes
from app.services.access.links import reissue
from app.services.organising.copying import copy_game
from app.services.organising.removal import delete_game
from app.services.organising.steps import Step
from app.services.views.organiser import list_games, organiser_view
from app.services.views.public import public_view
from app.web.auth.roles import ORGANISER_COOKIE, GameOrganiser, Organiser, cookie, game_of, page_organiser
from app.web.http import paths
from app.web.http.addresses import own_origin, phone_origin
from app.web.http.forms import Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.screen import game_screen
from app.web.render.error_answers import names_for
from app.web.render.templates import go_to, notice, page
from app.web.setup_forms.answers import game_name
from app.web.setup_forms.fields import Posted
from app.words.names import Names
from app.words.organising import STEPS, concern_text, finding_text

router = APIRouter(prefix=paths.ORGANISER)


@router.get("")
def games_page(request: Request, owner: Organiser) -> Response:
    listed = list_games(site_of(request).backend, owner)
    games = [(game, Names(language_of(request), game.time_zone)) for game in listed]
    return page(request, "organiser/games.html", {"games": games, "owns_server": owner == ""})


@router.get("/games/{game_id}")
def game_page(request: Request, call: GameOrganiser) -> Response:
    language = language_of(request)

    def view(game: Game, now: float) -> object:
        # An open page ends once its key is withdrawn.
        owner = page_organiser(request)
        for_phones = phone_origin(request, site_of(request).settings)
        seen, names = organiser_view(game, now), Names.of(game, language)
        return {
            "game": seen,
            "origin": for_phones or own_origin(request),
            "phones_can_reach": for_phones is not None,
            "owns_server": owner == "",
            "steps": STEPS,
            "concerns": [(Step.BOARD, True, finding_text(each, names)) for each in seen.board_findings]
            + [(each.step, each.is_warning, concern_text(each, names)) for each in seen.concerns],
            "codes": {access.actor: typed_codes.display(access.code) for access in seen.accesses},
            "today": names.date(now),
        }

    audience = (own_origin(request), cookie(request, ORGANISER_COOKIE))
    return game_screen(request, call.game_id, "organiser/game", view, audience)


@router.post("/games/{game_id}/reissue")
def reissue_link(request: Request, call: GameOrganiser, role: Annotated[Role, Form()], seat: Text) -> Response:
    reissue(call, Actor(role, seat))
    return notice(names_for(request).gettext("The new link and code are ready. The old ones no longer work."))


@router.get("/phone")
def own_phone(request: Request, _: Organiser) -> Response:
    """Fetched only when it is unfolded, so the key is in no page that merely lies open."""
    origin = phone_origin(request, site_of(request).settings)
    link = origin and origin + paths.join(cookie(request, ORGANISER_COOKIE))
    return page(request, "organiser/own_phone.html", {"link": link})


@router.get("/games/{game_id}/copy")
def copy_page(request: Request, call: GameOrganiser) -> Response:
    game = public_view(game_of(request, call.game_id), call.backend.now())
    return page(request, "organiser/copy.html", {"game": game})


@router.post("/games/{game_id}/copy")
def copy(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    made = copy_game(call, game_name(fields), fields.stand_in, keep_nicknames=fields.flag("keep_nicknames"))
    return go_to(request, paths.organised(made.id))


@router.get("/games/{game_id}/delete")
def delete_page(request: Request, call: GameOrganiser) -> Response:
    game = game_of(request, call.game_id)
    view = public_view(game, call.backend.now())
    is_running = view.phase not in (Phase.WAITING, Phase.FINISHED) and game.setup.rehearsal is None
    return page(request, "organiser/delete.html", {"game": view, "is_running": is_running})


@router.post("/games/{game_id}/delete")
def delete(request: Request, call: GameOrganiser, fields: Posted) -> Response:
    if not fields.flag("confirmed"):
        raise InvalidError("deletion_unconfirmed")
    delete_game(call)
    return go_to(request, paths.ORGANISER)
