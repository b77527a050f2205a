"""The organiser's list of games, and each game's links."""

from fastapi import APIRouter, Request, Response

from app.models.game import Game
from app.services.views.organiser import list_games, organiser_view
from app.web import paths
from app.web.addresses import own_origin, phone_origin
from app.web.language import language_of
from app.web.live import game_screen
from app.web.rendering import page
from app.web.roles import GameOrganiser, Organiser
from app.web.site import site_of
from app.words.names import Names

router = APIRouter(prefix=paths.ORGANISER)


@router.get("")
def games_page(request: Request, owner: Organiser) -> Response:
    listed = list_games(site_of(request).backend, owner)
    games = [(game, Names(language_of(request), game.time_zone)) for game in listed]
    return page(request, "organiser/games.html", {"games": games})


@router.get("/games/{game_id}")
def game_page(request: Request, call: GameOrganiser) -> Response:
    for_phones = phone_origin(request, site_of(request).settings)
    origin = for_phones or own_origin(request)

    def view(game: Game, now: float) -> object:
        return {"game": organiser_view(game, now), "origin": origin, "phones_can_reach": for_phones is not None}

    return game_screen(request, call.game_id, "organiser/game", view, audience=origin)
